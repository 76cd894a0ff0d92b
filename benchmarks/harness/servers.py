"""The servers under measurement, each a process of its own on loopback. Needs Linux's /proc."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

from chinchon_site.operations.local_services import free_port

ROOT = Path(__file__).resolve().parents[2]
HOST = "127.0.0.1"
START_SECONDS = 180


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    def cpu_seconds(self) -> float:
        """User and system time, of all its threads."""
        fields = self._status()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def family(self) -> list["Server"]:
        """It and its child processes."""
        members = [self]
        for other in (Server(int(p.name), self.port) for p in Path("/proc").glob("[0-9]*")):
            with suppress(OSError):
                if int(other._status()[1]) == self.pid:
                    members.append(other)
        return members

    def descendants(self) -> list["Server"]:
        children = self.family()[1:]
        return children + [each for child in children for each in child.descendants()]

    def command(self) -> str:
        return Path(f"/proc/{self.pid}/cmdline").read_text().replace("\0", " ")

    def _status(self) -> list[str]:
        return Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()

    def memory_kib(self) -> int:
        resident_pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return resident_pages * os.sysconf("SC_PAGE_SIZE") // 1024


@contextmanager
def our_server(
    data_dir: str = "", port: int = 0, *, rates: bool = False, checkout: Path = ROOT
) -> Iterator[Server]:
    with _serving([str(checkout / "manage.py"), "serve"], data_dir, port, rates=rates) as server:
        yield server


@contextmanager
def full_server(workers: int) -> Iterator[list[Server]]:
    """`serve --full`, and then any more workers for the bots."""
    port = free_port()
    with TemporaryDirectory() as data_dir, ExitStack() as running:

        def start(*arguments: str) -> subprocess.Popen[bytes]:
            command = [sys.executable, str(ROOT / "manage.py"), *arguments, "--data-dir", data_dir]
            process = subprocess.Popen(command, env=own_environment(), stdout=subprocess.PIPE)
            running.callback(process.communicate)
            running.callback(process.terminate)
            return process

        processes = [start("serve", "--full", "--port", str(port))]
        _wait_until_ready(processes[0], port)
        processes += [start("worker", "--queues", "bots") for _ in range(workers - 1)]
        for process in processes:
            next(line for line in process.stdout or () if b"worker is ready" in line)
        yield [Server(process.pid, port) for process in processes]


@contextmanager
def stock_server(references: Path) -> Iterator[Server]:
    with _serving([str(references / "stock_django.py")]) as server:
        yield server


def own_environment() -> dict[str, str]:
    """Leaves out the settings of any real site, so that a benchmark cannot write to it."""
    settings = ("CHINCHON_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(settings)}
    return kept | {"CHINCHON_THROTTLE": "off"}


def load_average() -> str:
    return f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores"


@contextmanager
def _serving(
    script: Sequence[str], data_dir: str = "", port: int = 0, *, rates: bool = False
) -> Iterator[Server]:
    port = port or free_port()
    environment = own_environment() | ({"CHINCHON_THROTTLE": "on"} if rates else {})
    with TemporaryDirectory() as scratch:
        data_dir = data_dir or scratch
        command = [sys.executable, *script, "--port", str(port), "--data-dir", data_dir]
        process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
        try:
            _wait_until_ready(process, port)
            yield Server(process.pid, port)
        finally:
            for member in Server(process.pid, port).family():
                os.kill(member.pid, signal.SIGKILL)
            process.wait()


def _wait_until_ready(process: subprocess.Popen[bytes], port: int) -> None:
    end = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < end:
        with suppress(ConnectionError):
            probe = HTTPConnection(HOST, port)
            probe.request("GET", "/healthz")
            if probe.getresponse().status == 200:
                return
        time.sleep(0.2)
    raise SystemExit(f"The server did not start: {process.args!r}")
