"""Runs a private PostgreSQL and Redis: in a folder, on loopback, behind a password."""

import os
import pwd
import shutil
import signal
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg
import redis
from psycopg import sql

from chinchon_site.operations.data_dir import kept_secret
from chinchon_site.operations.processes import Child

START_SECONDS = 60
POSTGRES_HOMES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)
HOW_TO_INSTALL = (
    "Debian or Ubuntu: sudo apt-get install postgresql redis-server. "
    "macOS: brew install postgresql redis."
)


class Unavailable(Exception):
    pass


def free_port() -> int:
    """A port that the system gives to nobody else while the caller's server starts."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
        # Leaves the port in TIME_WAIT: it is not handed out again, but a server can bind it.
        with socket.create_connection(address):
            probe.accept()[0].close()
    return int(address[1])


def missing_packages() -> list[str]:
    found = {"postgresql": _postgres_home(), "redis-server": _redis_program()}
    return [package for package, place in found.items() if not place]


def require_programs() -> None:
    if missing := missing_packages():
        raise Unavailable(f"Not installed: {' and '.join(missing)}. {HOW_TO_INSTALL}")


def _postgres_home(version: str = "") -> Path | None:
    """The programs of that major version if they are here, or else the newest."""
    homes = sorted(home for pattern in POSTGRES_HOMES for home in Path("/").glob(pattern))
    if on_path := shutil.which("initdb"):
        homes.append(Path(on_path).resolve().parent)
    homes = [home for home in homes if (home / "initdb").exists()]
    same = [home for home in homes if version and home.parent.name.endswith(version)]
    return (same or homes)[-1] if homes else None


def _redis_program() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


class Service(Child):
    def __init__(self, name: str, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        super().__init__(name, log=folder / "log")
        self.folder, self.port = folder, free_port()
        self.password = kept_secret(folder / "password")

    def start(self) -> None:
        # Retries, because the children of a killed server can hold its files for a moment.
        for pause in (0, 0.5, 1, 2, 4):
            time.sleep(pause)
            self.launch()
            end = time.monotonic() + START_SECONDS
            while self.is_running and time.monotonic() < end:
                if self.answers():
                    return
                time.sleep(0.05)
            self.stop()
        raise self.failure()

    def launch(self) -> None:
        raise NotImplementedError

    def answers(self) -> bool:
        raise NotImplementedError

    def failure(self) -> Unavailable:
        tail = "\n".join((self.folder / "log").read_text(errors="replace").splitlines()[-5:])
        return Unavailable(f"{self.name} did not start. {self.log} ends:\n{tail}")


class LocalRedis(Service):
    def __init__(self, folder: Path) -> None:
        super().__init__("Redis", folder)
        self.url = f"redis://:{self.password}@127.0.0.1:{self.port}/0"

    def launch(self) -> None:
        # In a file, since anyone can read a command line. Nothing in Redis needs to be saved.
        settings = f'bind 127.0.0.1\nport {self.port}\nsave ""\nrequirepass {self.password}\n'
        (self.folder / "redis.conf").write_text(settings)
        self.spawn([_redis_program() or "redis-server", "./redis.conf"], cwd=self.folder)

    def answers(self) -> bool:
        with suppress(redis.RedisError), redis.Redis.from_url(self.url, socket_timeout=2) as client:
            return bool(client.ping())
        return False


class LocalPostgres(Service):
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave.

    def __init__(self, folder: Path, *, durable: bool = True) -> None:
        super().__init__("PostgreSQL", folder)
        self.durable = durable

    def url(self, database: str) -> str:
        return f"postgres://chinchon:{self.password}@127.0.0.1:{self.port}/{database}"

    def database(self, name: str) -> str:
        """Makes a database if it is not there, and gives its URL."""
        with (
            psycopg.connect(self.url("postgres"), autocommit=True) as connection,
            suppress(psycopg.errors.DuplicateDatabase),
        ):
            connection.execute(sql.SQL("CREATE DATABASE {}").format(sql.Identifier(name)))
        return self.url(name)

    def launch(self) -> None:
        if not (self.folder / "cluster").exists():
            self._make_cluster()
        version = (self.folder / "cluster/PG_VERSION").read_text().strip()
        settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "fsync": "on" if self.durable else "off",
            # Statements and failing rows hold seeds and hands.
            "log_min_error_statement": "panic",
            "log_error_verbosity": "terse",
        }
        with self._as_its_user() as (folder, options):
            flags = [f"--{name}={value}" for name, value in settings.items()]
            program = f"{_postgres_home(version)}/postgres"
            self.spawn([program, "-D", f"{folder}/cluster", *flags], **options)

    def answers(self) -> bool:
        with suppress(psycopg.OperationalError):
            psycopg.connect(self.url("postgres"), connect_timeout=2).close()
            return True
        return False

    def _make_cluster(self) -> None:
        shutil.rmtree(self.folder / "draft", ignore_errors=True)
        locale = "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8"
        with self._as_its_user() as (folder, options):
            command = [
                *(f"{_postgres_home()}/initdb", "-D", f"{folder}/draft", "--username=chinchon"),
                *("--auth=scram-sha-256", f"--pwfile={folder}/password"),
                *("--encoding=UTF8", f"--locale={locale}"),
                *([] if self.durable else ["--no-sync"]),
            ]
            if self.spawn(command, **options).wait():
                raise self.failure()
        (self.folder / "draft").rename(self.folder / "cluster")

    @contextmanager
    def _as_its_user(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """The folder's path as PostgreSQL will see it, and the options to start it with.

        It refuses to run as root, and another user may be unable to enter the folders above its
        own. It then gets there through an open descriptor, and no permission has to be widened.
        """
        if os.geteuid() != 0:
            yield str(self.folder), {}
            return
        owner = self.folder.stat()
        user, group = (owner.st_uid, owner.st_gid) if owner.st_uid else _unprivileged_user()
        for path in (self.folder, self.folder / "password"):
            os.chown(path, user, group)
        descriptor = os.open(self.folder, os.O_RDONLY)
        try:
            path_seen = f"/proc/self/fd/{descriptor}" if sys.platform == "linux" else self.folder
            identity = {"user": user, "group": group, "extra_groups": []}
            yield str(path_seen), {**identity, "cwd": "/", "pass_fds": [descriptor]}
        finally:
            os.close(descriptor)


def _unprivileged_user() -> tuple[int, int]:
    try:
        user = pwd.getpwnam("postgres")
    except KeyError:
        user = pwd.getpwnam("nobody")
    return user.pw_uid, user.pw_gid
