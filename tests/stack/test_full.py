"""`serve --full`, in a data folder that only its owner can reach."""

import json
import os
import re
from types import SimpleNamespace
from urllib.parse import urlsplit

import psycopg
import pytest
import redis

from chinchon_site.operations.local_services import free_port
from tests.support.callers import sign_up
from tests.support.games import Match
from tests.support.server import Server, wait_for
from tests.support.stack import (
    Background,
    descendants,
    is_alive,
    probe,
    refused,
    require_services,
)

pytestmark = pytest.mark.service


def start(site, server):
    site.start()
    site.wait_until_it_says("The worker is ready")
    wait_for(lambda: probe(server, "readyz").status_code == 200)


def test_it_runs_the_whole_stack_keeps_its_data_and_leaves_nothing_behind(tmp_path):
    require_services()
    tmp_path.chmod(0o700)
    folder, port = tmp_path / "my data", free_port()
    server = SimpleNamespace(url=f"http://127.0.0.1:{port}")
    site = Background(f"serve --full --port {port}", folder)
    try:
        start(site, server)
        assert re.search(rf"Chinchón is at {server.url}/", site.output)
        match = Match(sign_up(server), bots=["medium"])
        match.play_until(lambda view: view["version"] > 6 and view["turn"] == 0)
        before = match.view()

        addresses = json.loads((folder / "services.json").read_text())
        assert (folder / "services.json").stat().st_mode & 0o077 == 0
        database, broker = (urlsplit(addresses[name]) for name in ("DATABASE_URL", "REDIS_URL"))
        with pytest.raises(psycopg.OperationalError, match="password"):
            psycopg.connect(host="127.0.0.1", port=database.port, user="chinchon", password="no")
        with pytest.raises(redis.AuthenticationError):
            redis.Redis("127.0.0.1", broker.port).ping()
        assert "The backup is in" in Server(folder).run("backup")
        assert not (folder / "chinchon.sqlite3").exists()

        family = descendants(site.process.pid)
        assert len(family) > 5
        site.stop()
        assert site.process.returncode == 0
        wait_for(lambda: not any(map(is_alive, family)), seconds=5)

        start(site, server)
        assert match.view() == before
        family = descendants(site.process.pid)
        site.kill()
        wait_for(lambda: not any(map(is_alive, family)), seconds=60)
    finally:
        site.stop()


def test_it_says_what_to_install(tmp_path):
    said = refused(tmp_path, "serve", "--full", PATH=os.devnull)
    assert "apt-get install postgresql redis-server" in said


def shadowing(tmp_path, module, code):
    """The variable that makes Python import this in place of a real module."""
    (tmp_path / f"{module}.py").write_text(code)
    return {"PYTHONPATH": str(tmp_path)}


@pytest.mark.parametrize("command", ["serve --port 0", "worker", "beat"])
def test_a_process_names_the_package_that_celery_lacks(command, tmp_path):
    missing = shadowing(tmp_path, "packaging", "raise ImportError('No module named packaging')")
    services = {"REDIS_URL": f"redis://127.0.0.1:{free_port()}"}
    said = refused(tmp_path / "data", *command.split(), **services, **missing)
    assert "Celery cannot use Redis: No module named packaging" in said


def test_it_stops_when_the_worker_cannot_start(tmp_path):
    require_services()
    failing = "import os, sys\nif 'worker' in sys.orig_argv: print('No.', flush=True); os._exit(1)"
    site = Background(
        "serve --full --port 0", tmp_path / "data", **shadowing(tmp_path, "sitecustomize", failing)
    )
    with site:
        assert site.process.wait(200) == 1
    assert site.output.count("No.\n") == 3
    assert "The worker cannot start, so the site stops." in site.output
