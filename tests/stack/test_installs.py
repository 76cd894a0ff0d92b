"""Each way to install the site, with none of the packages that only the tests have.

These download packages, as an operator would. Each runs the whole stack, because Celery and the
clients of PostgreSQL and Redis import some of what they need only on first use.
"""

import json
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.accounts.notifications.support import add_webhook
from tests.support.callers import ok, sign_up
from tests.support.games import Match
from tests.support.receivers import PushDevice, Receiver
from tests.support.server import LOOPBACK, ROOT, Server, clean_environment, wait_for
from tests.support.smtp import SmtpServer, sign_up_verified
from tests.support.stack import hear_up_to, probe, require_services

pytestmark = [pytest.mark.service, pytest.mark.timeout(900)]

GIT = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.test"]


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, env=clean_environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """What the Docker image is built from, which is also all that a wheel may need."""
    folder = tmp_path / "source"
    for name in re.findall(r"^!(.+)$", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if (ROOT / name).is_dir():
            built = shutil.ignore_patterns("__pycache__", "*.mo")
            shutil.copytree(ROOT / name, folder / name, ignore=built)
        else:
            shutil.copy(ROOT / name, folder / name)
    shutil.copy(ROOT / ".gitignore", folder)
    return folder


def install(tmp_path, *arguments):
    """A new environment with only that in it. Returns its folder of commands."""
    venv.create(tmp_path / "environment", symlinks=True)
    commands = tmp_path / "environment/bin"
    pip = [sys.executable, "-m", "pip", "--python", commands / "python"]
    run(*pip, "install", "--no-compile", *arguments)
    return commands


def files(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def test_a_fresh_checkout(source, tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_COMPILE", "no")  # Python compiles the few modules that it imports.
    for name in ("manage.py", "scripts/serve", "scripts/environment.sh", "scripts/install.py"):
        shutil.copy(ROOT / name, source / name)
    assert "Installing serve.txt" in run(source / "scripts/serve", "--help")
    # `Server` adds the word "serve", which this script supplies itself.
    script = ("sh", "-c", 'shift; exec "$0" --full "$@"', source / "scripts/serve")
    try_the_whole_stack(script, tmp_path / "data")


def test_the_wheel_with_only_what_it_declares(source, tmp_path):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=source)  # By way of the sdist.
    # Constraints add no package. They keep a new release of one from changing this test.
    pins = re.findall(r"^(\S+==.*) \\$", (ROOT / "requirements/serve.txt").read_text(), re.M)
    (tmp_path / "pins.txt").write_text("\n".join(pins))
    commands = install(tmp_path, "-c", tmp_path / "pins.txt", next(source.glob("dist/*.whl")))
    shutil.rmtree(source)

    package = next(commands.parent.glob("lib/python*/site-packages/chinchon_site"))
    assert files(package / "templates") == files(ROOT / "templates")
    assert files(package / "static") == files(ROOT / "chinchon_site/static")
    version = run(sys.executable, ROOT / "manage.py", "--version")
    assert run(commands / "chinchon", "--version") == version
    try_the_whole_stack((commands / "chinchon", "--full"), tmp_path / "data")


def test_the_lowest_versions_that_pyproject_allows(source, tmp_path):
    """The package is built from a Git address, by the lowest version of its builder."""
    commands = install(tmp_path, "--no-deps", "-r", ROOT / "requirements/lowest.txt")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        run(*GIT, *step, cwd=source)
    install(tmp_path, "--no-deps", "--no-build-isolation", f"git+{source.as_uri()}")
    shutil.rmtree(source)

    run(commands / "chinchon", "demo", "--games=1", f"--data-dir={tmp_path / 'sqlite'}")
    record = try_the_whole_stack((commands / "chinchon", "--full"), tmp_path / "data")
    (tmp_path / "record.json").write_text(json.dumps(record))
    run(commands / "chinchon", "verify", tmp_path / "record.json")


def try_the_whole_stack(command, data_dir):
    """Returns the record of a game that was played on it."""
    require_services()
    with (
        SmtpServer() as smtp,
        Receiver() as receiver,
        Server(
            data_dir,
            command,
            EMAIL_URL=smtp.url,
            CHINCHON_MAIL_DELAY="3600",  # Only reminders are mailed at once.
            CHINCHON_ALLOWED_HOOKS=receiver.origin,
            CHINCHON_METRICS_TOKEN="hush",
        ) as server,
    ):
        try_the_pages(server)
        try_the_jobs(server, smtp)
        record = try_telling_a_player(server, receiver)
        wait_for(lambda: probe(server, "readyz").status_code == 200)
        assert "chinchon_games" in probe(server, "metrics", Authorization="Bearer hush").text
    assert not re.search("Traceback|has ended", server.log.read_text())
    return record


def try_the_pages(server):
    with httpx.Client(base_url=server.url, **LOOPBACK, timeout=60) as http:
        spanish, english = (http.get("/", headers={"Accept-Language": tag}) for tag in ("es", "en"))
        assert ("partida" in spanish.text, "partida" in english.text) == (True, False)
        assert "¿Cómo empiezo?" in http.get("/es/help/playing/").text
        assert "mazo" in http.get("/i18n/es.js").text
        addresses = set(re.findall(r'"(/static/[^"#]+)', spanish.text))
        assert {Path(address).suffix for address in addresses} >= {".css", ".svg"}
        assert {http.get(address).status_code for address in addresses} == {200}
        assert "/api/v1/games/" in http.get("/api/v1/schema/?format=json").json()["paths"]


def try_the_jobs(server, smtp):
    """A reminder is mailed, a clock runs out, and a thinking bot moves."""
    match = Match(sign_up_verified(server, smtp), sign_up_verified(server, smtp))
    late = match.on_turn
    ok(late.patch("notifications/settings/", {"quiet_from": None, "quiet_until": None}))
    services = json.loads((server.data_dir / "services.json").read_text())
    with psycopg.connect(services["DATABASE_URL"], autocommit=True) as database:
        database.execute("UPDATE games_game SET remind_at = now()")
        [mail] = wait_for(lambda: smtp.notices_to(late.address), seconds=120)
        assert f"/games/{match.id}/" in mail.text
        database.execute("UPDATE games_game SET deadline = now()")
    wait_for(lambda: "timed_out" in [event["type"] for event in match.events()])

    against_a_bot = Match(late, bots=["hard"])
    against_a_bot.play_until(lambda view: view["version"] > 6)
    assert any(event["type"] == "drew" and event["seat"] == 1 for event in against_a_bot.events())


def try_telling_a_player(server, receiver):
    ana, rival = sign_up(server), sign_up(server, "Ñandú")
    assert ana.username in probe(server, "", Cookie=ana.site_cookie()).text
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
    return ok(ana.get(f"{match.path}record/"))
