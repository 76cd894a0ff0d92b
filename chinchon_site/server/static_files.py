"""Static files get hashed names and compressed copies, in the data folder."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

# The API has no browsable pages of DRF's.
UNUSED = ["rest_framework"]


class HashedModules(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Hashes the names in `import` too, so that a browser never mixes two releases.
    support_js_module_import_aggregation = True
    max_post_process_passes = 12

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A page has dozens of static URLs, and Django would work each one out every time.
        self.url = cache(super().url)


def collect_if_changed() -> None:
    digest = hashlib.sha256()
    sources = (storage.path(name) for finder in get_finders() for name, storage in finder.list([]))
    for source in sorted(sources):
        digest.update(source.encode() + Path(source).read_bytes())
    stamp = settings.DATA_DIR / "static.sha256"
    collected = settings.STATIC_ROOT.is_dir() and stamp.exists()
    if not collected or stamp.read_text() != digest.hexdigest():
        settings.STATIC_ROOT.mkdir(exist_ok=True)
        call_command("collectstatic", interactive=False, clear=True, ignore=UNUSED, verbosity=0)
        stamp.write_text(digest.hexdigest())
