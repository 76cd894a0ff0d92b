"""The backup that the site makes by itself each night."""

import logging
import shutil
import subprocess
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from chinchon_site.core import jobs
from chinchon_site.core.transactions import write_transaction
from chinchon_site.models import NightlyBackup
from chinchon_site.operations.processes import chinchon_command

logger = logging.getLogger(__name__)

HOUR_OF_DAY = 4
# The wait after a failure or a crash. A running backup keeps renewing it, so none overlaps.
RETRY = timedelta(minutes=30)
POLL_SECONDS = 2
OUR_FILES = "nightly-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].sqlite3"


@jobs.job(every_seconds=60, queue="slow")
def back_up_nightly() -> None:
    if not (settings.BACKUPS_KEPT and _claim()):
        return
    night = _night_of(timezone.now())
    target = settings.DATA_DIR / "backups" / "nightly" / f"nightly-{night}.sqlite3"
    try:
        # After a restore this night's file may be there, and may hold more than the site does.
        if not target.exists():
            _prepare(target.parent)
            _run_backup(target)
        _prune_beside(target)
        made_at = datetime.fromtimestamp(target.stat().st_mtime, UTC)
    except (CommandError, OSError) as error:
        logger.error("The nightly backup failed, and will be tried again: %s", error)
        _record(error=str(error))
    else:
        _record(made_at=made_at, error="", due_at=_start_of_next(night))


def age_in_seconds() -> float | None:
    """Until the first backup it counts from when that was planned, so that an alert still fires."""
    if not (settings.BACKUPS_KEPT and (state := NightlyBackup.objects.first())):
        return None
    return (timezone.now() - (state.made_at or state.first_planned_at)).total_seconds()


def _claim() -> bool:
    """True for only one of the processes that find it due. A new site waits for its first night."""
    now = timezone.now()
    with write_transaction():
        first = _start_of_next(_night_of(now + RETRY))
        NightlyBackup.objects.get_or_create(pk=1, defaults={"due_at": first})
        return bool(NightlyBackup.objects.filter(due_at__lte=now).update(due_at=now + RETRY))


def _record(**fields: object) -> None:
    with write_transaction():
        NightlyBackup.objects.update(**fields)


def _night_of(moment: datetime) -> date:
    local = moment.astimezone(ZoneInfo(settings.DAILY_TIME_ZONE))
    return (local - timedelta(hours=HOUR_OF_DAY)).date()


def _start_of_next(night: date) -> datetime:
    zone = ZoneInfo(settings.DAILY_TIME_ZONE)
    return datetime.combine(night + timedelta(days=1), time(HOUR_OF_DAY), zone)


def _prepare(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for interrupted_draft in folder.glob(".backup-*"):
        shutil.rmtree(interrupted_draft)


def _run_backup(target: Path) -> None:
    """In a process of low priority, which shares no lock with the moves."""
    command, environment = chinchon_command("backup", str(target))
    with subprocess.Popen(
        ["nice", *command],
        env=environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            said = _wait_for(process)
        finally:
            process.kill()
    if process.returncode:
        last_line = said.strip().rpartition("\n")[2].removeprefix("CommandError: ")
        raise CommandError(last_line or f"It ended with status {process.returncode}.")


def _wait_for(process: subprocess.Popen[str]) -> str:
    while not jobs.stopping.is_set():
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=POLL_SECONDS)[1]
        _record(due_at=timezone.now() + RETRY)
    raise jobs.Interrupted


def _prune_beside(latest: Path) -> None:
    others = sorted({*latest.parent.glob(OUR_FILES)} - {latest}, reverse=True)
    for old in others[settings.BACKUPS_KEPT - 1 :]:
        old.unlink()
