"""Installs a lock file into a virtual environment: install.py LOCK VENV/COPY_OF_LOCK."""

import fcntl
import shutil
import subprocess
import sys
from pathlib import Path


def succeeds(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def install(lock: Path, installed: Path) -> None:
    environment = installed.parent
    pip = [str(environment / "bin" / "python"), "-m", "pip"]
    if not succeeds(*pip, "--version"):
        print(f"Making the Python environment in {environment}", flush=True)
        subprocess.run([sys.executable, "-m", "venv", "--clear", environment], check=True)
    print(f"Installing {lock.name} (only when it has changed)", flush=True)
    options = ["--quiet", "--disable-pip-version-check", "--require-hashes", "--no-deps"]
    subprocess.run([*pip, "install", *options, "-r", lock], check=True)
    shutil.copyfile(lock, installed)


if __name__ == "__main__":
    lock, installed = map(Path, sys.argv[1:])
    with Path(__file__).open() as turnstile:
        # Two scripts started together must not install over each other.
        fcntl.flock(turnstile, fcntl.LOCK_EX)
        try:
            install(lock, installed)
        except subprocess.CalledProcessError:
            sys.exit("The environment could not be set up: see the message above.")
