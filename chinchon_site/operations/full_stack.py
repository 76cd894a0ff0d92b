"""`--full`: the whole stack on one machine, with PostgreSQL and Redis in the data folder."""

import fcntl
import json
import os
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from chinchon_site.operations.data_dir import SQLITE_NAME, open_data_dir
from chinchon_site.operations.processes import Child, chinchon_command

# Holds the services' addresses, and is locked for as long as they run.
ADDRESSES = "services.json"
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# A process that ends this many times in a row, each soon after its start, is given up on.
MOST_FAILED_STARTS = 3
STARTED_AFTER_SECONDS = 60


def running_services() -> dict[str, str]:
    """The variables that lead to this data folder's services, if they are running."""
    if os.environ.get("DATABASE_URL"):
        return {}
    try:
        with (open_data_dir() / ADDRESSES).open() as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return dict(json.loads(file.read() or "{}"))
    except FileNotFoundError:
        pass
    return {}


def warn_if_left_out() -> None:
    """Warns when `--full` is missing from a command, in a data folder that has a PostgreSQL."""
    folder = open_data_dir()
    if (folder / "postgres").exists() and not os.environ.get("DATABASE_URL"):
        print(f"Using SQLite. To use the PostgreSQL in {folder}, add --full.", file=sys.stderr)


@contextmanager
def services() -> Iterator[list[Child]]:
    """Runs PostgreSQL and Redis, and points this process's environment at them."""
    # Every command imports this module, and most can do without the two clients.
    from chinchon_site.operations.local_services import (
        LocalPostgres,
        LocalRedis,
        Unavailable,
        require_programs,
    )

    if given := [name for name in ("DATABASE_URL", "REDIS_URL") if os.environ.get(name)]:
        sys.exit(f"--full starts its own PostgreSQL and Redis. Drop it, or unset {given[0]}.")
    folder = open_data_dir()
    with ExitStack() as stack:
        (folder / ADDRESSES).touch(mode=0o600)
        addresses = stack.enter_context((folder / ADDRESSES).open("a"))
        try:
            fcntl.flock(addresses, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            sys.exit(f"--full is already running in {folder}.")
        addresses.truncate(0)
        try:
            require_programs()
            postgres = stack.enter_context(LocalPostgres(folder / "postgres"))
            redis = stack.enter_context(LocalRedis(folder / "redis"))
            variables = {"DATABASE_URL": postgres.database("chinchon"), "REDIS_URL": redis.url}
            variables["CHINCHON_PREPARED_STATEMENTS"] = "on"
            print(json.dumps(variables), file=addresses, flush=True)
            os.environ.update(variables)
            yield [postgres, redis]
        except Unavailable as error:
            sys.exit(str(error))


def serve(arguments: Sequence[str]) -> None:
    """Runs until the web process ends or a signal comes. The others are restarted if they die."""
    for number in STOP_SIGNALS:
        signal.signal(number, _stop)
    folder = open_data_dir()
    if (folder / SQLITE_NAME).exists() and not (folder / "postgres").exists():
        print("The SQLite site in this folder stays apart. `chinchon restore --help` moves it.")
    with services() as children, ExitStack() as stack:
        print("PostgreSQL and Redis are running.", flush=True)
        web = stack.enter_context(Child("The web process", *chinchon_command(*arguments)))
        children.append(stack.enter_context(Child("Beat", *chinchon_command("beat"))))
        children.append(stack.enter_context(Child("The worker", *chinchon_command("worker"))))
        _restart_while_running(web, children)
        sys.exit(1 if web.process and web.process.returncode else 0)


def _restart_while_running(web: Child, children: list[Child]) -> None:
    started = dict.fromkeys(children, time.monotonic())
    failures = dict.fromkeys(children, 0)
    while web.is_running:
        for child in children:
            if child.is_running:
                continue
            had_started = time.monotonic() - started[child] > STARTED_AFTER_SECONDS
            failures[child] = 0 if had_started else failures[child] + 1
            if failures[child] == MOST_FAILED_STARTS:
                reason = f"in {child.log}" if child.log else "above"
                sys.exit(f"{child.name} cannot start, so the site stops. Its reason is {reason}.")
            print(f"{child.name} has ended. Starting it again.", flush=True)
            started[child] = time.monotonic()
            child.start()
        time.sleep(0.5)


def _stop(number: int, frame: object) -> None:
    for other in STOP_SIGNALS:
        signal.signal(other, signal.SIG_IGN)
    sys.exit(0)
