"""The real server, as a process of its own on loopback."""

import atexit
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import httpx
from websockets.sync.client import connect

from chinchon_site.operations.local_services import free_port

ROOT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
SEEDED = (sys.executable, str(ROOT / "tests/support/seeded_site.py"))
# For httpx, which would take longer to load its certificates than to make a call.
LOOPBACK = {"trust_env": False, "verify": False}
INHERITED_SETTINGS = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
SET_UP = """
from chinchon_site.server import set_up
with set_up.sole_access():
    set_up.migrate()
    set_up.collect_if_changed()
"""


def listens(port):
    with socket.socket() as knock:
        return knock.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition, seconds=30):
    """The first true value of `condition()`."""
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, f"still false after {seconds} s"
        time.sleep(0.05)
    return value


def at_once(action, arguments):
    """The results of `action` for each argument, called from threads that start together."""
    gate = threading.Barrier(len(arguments))

    def act(argument):
        gate.wait()
        return action(argument)

    with ThreadPoolExecutor(len(arguments)) as threads:
        return list(threads.map(act, arguments))


def clean_environment(**extra):
    kept = {
        name: value
        for name, value in os.environ.items()
        if name not in INHERITED_SETTINGS and not name.startswith("CHINCHON_")
    }
    return kept | extra


@cache
def _set_up_once():
    """A data folder with the static files and an empty database.

    `scripts/test` names one for all its processes. Whichever comes first fills it.
    """
    if not (folder := os.environ.get("TEST_TEMPLATE_DIR")):
        folder = tempfile.mkdtemp(prefix="chinchon-template-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    command = [*MANAGE, "shell", "-v0", "-c", SET_UP, "--data-dir", folder]
    subprocess.run(command, env=clean_environment(), check=True)
    return Path(folder)


class Server:
    def __init__(self, data_dir, command=MANAGE, **environment):
        self.data_dir = Path(data_dir)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.command = command
        self.environment = clean_environment(**{"CHINCHON_THROTTLE": "off", **environment})
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.data_dir / f"server-{self.port}.log"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        if self.command in (MANAGE, SEEDED):
            self.skip_the_first_set_up()
        arguments = ["serve", "--port", str(self.port), "--data-dir", str(self.data_dir)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, *arguments],
                env=self.environment,
                cwd=self.data_dir,
                stdout=log,
                stderr=log,
            )
        try:
            wait_for(self._is_ready, seconds=120)
        except BaseException:
            self.kill()
            raise

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def run(self, *arguments, **options):
        """Runs another `chinchon` command on this server's data, and returns what it printed."""
        command = [*self.command, *arguments, "--data-dir", str(self.data_dir)]
        done = subprocess.run(
            command, env=self.environment, capture_output=True, text=True, **options
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def socket(self, path, token=None, **headers):
        if token:
            headers["Authorization"] = f"Bearer {token}"
        address = f"ws://127.0.0.1:{self.port}/ws/v1/{path}"
        return connect(address, additional_headers=headers, proxy=None, max_queue=None)

    def skip_the_first_set_up(self):
        """It takes seconds. The tests of installing and of the stack do go through it."""
        if not (self.data_dir / "static").exists():
            shutil.copytree(
                _set_up_once() / "static", self.data_dir / "static", copy_function=os.link
            )
            shutil.copy(_set_up_once() / "static.sha256", self.data_dir)
        database = self.data_dir / "chinchon.sqlite3"
        if not (database.exists() or "DATABASE_URL" in self.environment):
            shutil.copy(_set_up_once() / database.name, database)

    def _is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return httpx.get(f"{self.url}/healthz", **LOOPBACK).status_code == 200
        except httpx.TransportError:
            return False
