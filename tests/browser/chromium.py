"""The browser, and the two screens that the site is made for."""

import os
import shutil
from pathlib import Path

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
QUIET_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

# Without a GPU, Chromium would imitate one, which is far slower than drawing plainly.
NO_GPU = "--disable-gpu"
# With no memory for pixels, a page is laid out and takes taps as ever, but is never filled in.
NO_PIXELS = "--force-gpu-mem-available-mb=0"


class NoChromium(Exception):
    pass


def launch(playwright, *flags, shell=True):
    """The headless shell is quicker, but denies notifications whatever it is told."""
    names = ["chromium-headless-shell"] * shell + ["chromium", "chromium-browser", "google-chrome"]
    candidates = [os.environ.get("CHROMIUM"), *map(shutil.which, names)]
    candidates.append(playwright.chromium.executable_path)
    path = next((path for path in candidates if path and Path(path).exists()), None)
    if path is None:
        raise NoChromium("No Chromium: install it, or run `.venv/bin/playwright install chromium`")
    return playwright.chromium.launch(executable_path=path, args=[*QUIET_FLAGS, NO_GPU, *flags])
