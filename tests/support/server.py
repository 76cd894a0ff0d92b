"""The real server, as a process of its own on loopback."""

import os
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
from websockets.sync.client import connect

ROOT = Path(__file__).resolve().parents[2]
SEEDED = (sys.executable, str(ROOT / "tests/support/seeded_site.py"))
INHERITED_SETTINGS = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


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


class Server:
    def __init__(self, data_dir, command=(sys.executable, str(ROOT / "manage.py")), **environment):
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

    def _is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False).status_code == 200
        except httpx.TransportError:
            return False
