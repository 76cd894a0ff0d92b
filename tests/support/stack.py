"""The real stack on loopback: PostgreSQL, Redis, two web processes, two workers and beat."""

import json
import secrets
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import httpx
import psycopg
import pytest

from chinchon_site.operations.local_services import (
    LocalPostgres,
    LocalRedis,
    Unavailable,
    require_programs,
)
from chinchon_site.operations.processes import Child
from tests.support.callers import Caller
from tests.support.server import LOOPBACK, ROOT, Server, clean_environment, wait_for

CHINCHON = [sys.executable, str(ROOT / "manage.py")]


def require_services():
    try:
        require_programs()
    except Unavailable as error:
        pytest.skip(str(error))


def new_database(postgres):
    return postgres.database(f"site_{secrets.token_hex(4)}")


def migrated_database(postgres):
    """A new database with the tables already made, which saves its server seconds."""
    name, template = f"site_{secrets.token_hex(4)}", _migrated_template(postgres)
    with psycopg.connect(postgres.url("postgres"), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return postgres.url(name)


@cache
def _migrated_template(postgres):
    with tempfile.TemporaryDirectory() as folder:
        Server(folder, DATABASE_URL=postgres.database("migrated")).run("migrate", "--skip-checks")
    return "migrated"


class Background(Child):
    """A `chinchon` command that keeps running."""

    def __init__(self, command, data_dir, **environment):
        data_dir.mkdir(parents=True, exist_ok=True)
        arguments = [*CHINCHON, *command.split(), "--data-dir", str(data_dir)]
        log = data_dir / f"{command.split()[0]}.log"
        super().__init__(command, arguments, clean_environment(**environment), log)

    def start(self):
        self._log_began = self.log.stat().st_size if self.log.exists() else 0
        super().start()

    @property
    def output(self):
        return self.log.read_bytes()[self._log_began :].decode()

    def wait_until_it_says(self, text):
        wait_for(lambda: text in self.output or not self.is_running, seconds=180)
        assert text in self.output, self.output


class Stack:
    """Each process has a data folder of its own, as if it were on another machine."""

    def __init__(self, folder, **environment):
        self.folder, self._environment = folder, environment

    def __enter__(self):
        with ExitStack() as parts:
            self.postgres = parts.enter_context(LocalPostgres(self.folder / "postgres"))
            self.redis = parts.enter_context(LocalRedis(self.folder / "redis"))
            self.database_url = self.postgres.database("chinchon")
            shared = {"DATABASE_URL": self.database_url, "REDIS_URL": self.redis.url}
            shared |= {"CHINCHON_PREPARED_STATEMENTS": "on"} | self._environment
            self.webs = [Server(self.folder / f"web-{n}", **shared) for n in (1, 2)]
            self.workers = [
                Background("worker", self.folder / f"job-{n}", **shared) for n in (1, 2)
            ]
            self.beat = Background("beat", self.folder / "beat", **shared)
            for child in [*self.workers, self.beat]:
                parts.enter_context(child)
            with ThreadPoolExecutor() as threads:  # Both find an empty database.
                starts = [threads.submit(parts.enter_context, web) for web in self.webs]
            for start in starts:
                start.result()
            self.wait_until_whole()
            self._parts = parts.pop_all()
        return self

    def __exit__(self, *exception):
        self._parts.close()

    def mend(self):
        """Starts whatever has been stopped."""
        for child in [self.postgres, self.redis, self.beat, *self.workers]:
            if not child.is_running:
                child.start()
        for web in self.webs:
            if web.process.poll() is not None:
                web.start()
        self.wait_until_whole()

    def wait_until_whole(self):
        for worker in self.workers:
            worker.wait_until_it_says("ready")
        for web in self.webs:
            wait_for(lambda web=web: probe(web, "readyz").status_code == 200, seconds=60)

    def sql(self, query, *parameters):
        with psycopg.connect(self.database_url, autocommit=True) as connection:
            cursor = connection.execute(query, parameters or None)
            return cursor.fetchall() if cursor.description else None

    def logs(self):
        return "\n".join(path.read_text() for path in self.folder.glob("*/*.log"))


def probe(server, path, **headers):
    return httpx.get(f"{server.url}/{path}", headers=headers, timeout=30, **LOOPBACK)


def through(server, caller):
    """The same account, calling another web process."""
    return Caller(caller.token, caller.username, server)


def hear(socket, wanted, seconds=15):
    """Messages up to the first `wanted` one. The wait is shorter than a socket's own recheck."""
    heard = [json.loads(socket.recv(seconds))]
    while not wanted(heard[-1]):
        heard.append(json.loads(socket.recv(seconds)))
    return heard


def hear_up_to(socket, number, seconds=15):
    heard = hear(socket, lambda message: message.get("number") == number, seconds)
    return [message["number"] for message in heard if "number" in message]


def descendants(pid):
    parents = {}
    for folder in Path("/proc").glob("[0-9]*"):
        if status := _status(folder.name):
            parents[int(folder.name)] = int(status[1])
    family = [pid]
    for member in family:
        family += [child for child, parent in parents.items() if parent == member]
    return family[1:]


def is_alive(pid):
    return _status(pid)[:1] not in ([], ["Z"])


def _status(pid):
    if sys.platform != "linux":
        pytest.skip("Following child processes needs Linux's /proc")
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return []


def refused(data_dir, *arguments, **environment):
    """What a command says when it stops with an error of its own, and not with a crash."""
    done = subprocess.run(
        [*CHINCHON, *map(str, arguments), "--data-dir", data_dir],
        env=clean_environment(**environment),
        capture_output=True,
        text=True,
        timeout=200,
    )
    assert done.returncode == 1, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done.stderr
