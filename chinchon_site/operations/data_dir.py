"""The folder that holds all that a site stores on disk."""

import os
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
IS_CHECKOUT = (CHECKOUT / "manage.py").exists() and (CHECKOUT / "templates").is_dir()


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
    return folder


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
