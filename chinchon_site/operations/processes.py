"""Child processes that can be stopped and started again, and that do not outlive their parent."""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, Self

from chinchon_site.operations.data_dir import CHECKOUT, IS_CHECKOUT

PR_SET_PDEATHSIG = 1
STOP_SECONDS = 45


def chinchon_command(*arguments: str) -> tuple[list[str], dict[str, str]]:
    """The command and environment that run this same copy of `chinchon`, installed or not."""
    checkout = [str(CHECKOUT) if IS_CHECKOUT else "", os.environ.get("PYTHONPATH", "")]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, checkout))}
    return [sys.executable, "-P", "-m", "chinchon_site", *arguments], environment


class Child:
    stop_signal = signal.SIGTERM
    process: subprocess.Popen[bytes] | None = None

    def __init__(
        self,
        name: str,
        command: Sequence[str] = (),
        environment: Mapping[str, str] | None = None,
        log: Path | None = None,
    ) -> None:
        self.name, self.command, self.environment, self.log = name, command, environment, log

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    @property
    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self) -> None:
        self.spawn(self.command)

    def spawn(self, command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
        with self.log.open("a") if self.log else nullcontext() as log:
            self.process = subprocess.Popen(
                command,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                # Ctrl+C reaches the parent alone, which then stops its children in order.
                start_new_session=True,
                preexec_fn=_signal_when_orphaned(self.stop_signal),
                **options,
            )
        return self.process

    def stop(self) -> None:
        if self.process:
            self.process.send_signal(self.stop_signal)
            try:
                self.process.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                self.kill()

    def kill(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()


def _signal_when_orphaned(number: int) -> Callable[[], object] | None:
    """Has Linux signal the child when the thread that started it ends. Other systems cannot."""
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(PR_SET_PDEATHSIG, int(number))
