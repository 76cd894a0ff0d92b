"""The folder that holds all that a site stores on disk."""

import os
import secrets
import stat
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
IS_CHECKOUT = (CHECKOUT / "manage.py").exists() and (CHECKOUT / "templates").is_dir()
SQLITE_NAME = "chinchon.sqlite3"
# What earlier releases left readable. The folder itself may be shared, so it stays as it is.
ONCE_READABLE = (f"{SQLITE_NAME}*", "mail", "mail/*.log", "postgres/log", "redis/log")


def open_data_dir() -> Path:
    if chosen := os.environ.get("CHINCHON_DATA_DIR"):
        folder = Path(chosen).expanduser().resolve()
    elif IS_CHECKOUT:
        folder = CHECKOUT / "data"
    else:
        folder = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "chinchon"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SystemExit(f"Cannot use {folder} as the data folder: {error.strerror}.") from None
    make_private(path for pattern in ONCE_READABLE for path in folder.glob(pattern))
    return folder


def make_private(paths: Iterable[Path]) -> None:
    for path in paths:
        try:
            if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
                path.chmod(mode & 0o700)
        except FileNotFoundError:
            continue
        except OSError as error:
            raise SystemExit(f"Cannot keep others from {path}: {error.strerror}.") from None


def open_sqlite(file: Path) -> Path:
    refuse_if_moved(file)
    make_private(Path(f"{file}{suffix}") for suffix in ("", "-wal", "-shm"))
    return file


def moved_marker(file: Path) -> Path:
    """It exists once the site in that SQLite file has gone on in PostgreSQL."""
    return Path(f"{file.resolve()}-moved")


def refuse_if_moved(file: Path) -> None:
    if (marker := moved_marker(file)).exists():
        raise SystemExit(
            f"The site in {file} has moved to PostgreSQL, so that file is out of date. Set "
            f"DATABASE_URL, or add --full. To use SQLite there after all, delete {marker}."
        )


def kept_secret(path: Path, make: Callable[[], str] = lambda: secrets.token_urlsafe(48)) -> str:
    """Reads a secret, making it first if need be. Processes that race here agree on one value."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(make())
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
