"""A site on the lowest versions that pyproject.toml allows. scripts/test installs and runs it.

It is the whole stack, so that Celery and the clients of PostgreSQL and Redis are tried too.
"""

import json
import subprocess

import pytest

from tests.accounts.notifications.support import add_webhook
from tests.support.callers import ok, sign_up
from tests.support.games import Match
from tests.support.receivers import PushDevice, Receiver
from tests.support.server import ROOT, Server, clean_environment, wait_for
from tests.support.smtp import SmtpServer, sign_up_verified
from tests.support.stack import hear_up_to, probe, require_services

pytestmark = pytest.mark.service

PYTHON = str(ROOT / ".venv-lowest/bin/python")
CHINCHON = (PYTHON, str(ROOT / "manage.py"))


def run(*command):
    done = subprocess.run(command, cwd=ROOT, env=clean_environment(), capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_package_builds(tmp_path):
    run(PYTHON, "-m", "hatchling", "build", "--target=wheel", f"--directory={tmp_path}")


def test_the_demo_plays_on_sqlite(tmp_path):
    run(*CHINCHON, "demo", "--games=1", f"--data-dir={tmp_path}")


def test_a_site_works(tmp_path):
    require_services()
    with (
        SmtpServer() as smtp,
        Receiver() as receiver,
        Server(
            tmp_path,
            (*CHINCHON, "--full"),
            EMAIL_URL=smtp.url,
            CHINCHON_ALLOWED_HOOKS=receiver.origin,
            CHINCHON_METRICS_TOKEN="hush",
        ) as server,
    ):
        ana, rival = sign_up_verified(server, smtp), sign_up(server, "Ñandú")
        assert probe(server, "", Cookie=ana.site_cookie()).text.count(ana.username)
        assert "/api/v1/games/" in ok(ana.get("schema/?format=json"))["paths"]
        add_webhook(ana, f"{receiver.origin}/hook")
        phone = PushDevice(f"{receiver.origin}/phone")
        ok(ana.post("push/subscriptions/", phone.subscription), 201)

        match = Match(ana, rival, rated=True)
        with server.socket(f"games/{match.id}/", rival.token) as socket:
            for _ in range(4):
                match.pass_turn()
            version = match.resign(rival)["version"]
            assert hear_up_to(socket, version) == [*range(1, version + 1)]
        wait_for(lambda: receiver.at("/hook"))
        assert phone.read(wait_for(lambda: receiver.at("/phone"))[0])["title"]
        assert ok(ana.get("me/export/"))
        wait_for(lambda: probe(server, "readyz").status_code == 200)
        assert "chinchon_games" in probe(server, "metrics", Authorization="Bearer hush").text
        record = json.dumps(ok(ana.get(f"{match.path}record/")), ensure_ascii=False)
    assert "Traceback" not in server.log.read_text()
    assert "Ñandú" in record
    (tmp_path / "record.json").write_text(record, "cp1252")
    run(*CHINCHON, "verify", tmp_path / "record.json")
