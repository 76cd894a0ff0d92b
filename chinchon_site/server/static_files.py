"""Static files are bundled, and get hashed names and compressed copies, in the data folder."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files.base import ContentFile
from django.core.files.storage import InMemoryStorage, Storage
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

from chinchon_site.server import bundles

# The API has no browsable pages of DRF's.
UNUSED = ["rest_framework"]
NOT_BUNDLED = ("admin/", "site/modules.js", "site/old-browser.js", "site/once.js")
BUNDLERS = {".js": bundles.script, ".css": bundles.style_sheet}


class HashedModules(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Hashes the names in `import()` too, so that a browser never mixes two releases.
    support_js_module_import_aggregation = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A page has dozens of static URLs, and Django would work each one out every time.
        self.url = cache(super().url)

    def post_process(self, paths: dict[str, tuple[Storage, str]], **options: Any) -> Any:
        """The hashed name, which pages use, holds the bundle. The plain one keeps the source."""

        @cache
        def read(name: str) -> str:
            storage, path = paths[name]
            return Path(storage.path(path)).read_text(encoding="utf-8")

        made, sources = InMemoryStorage(), dict(paths)
        for name in paths:
            if (bundle := BUNDLERS.get(Path(name).suffix)) and not name.startswith(NOT_BUNDLED):
                sources[name] = made, made.save(name, ContentFile(bundle(name, read).encode()))
        return super().post_process(sources, **options)


def collect_if_changed() -> None:
    digest = hashlib.sha256()
    sources = (storage.path(name) for finder in get_finders() for name, storage in finder.list([]))
    for source in [*sorted(sources), __file__, bundles.__file__]:
        digest.update(source.encode() + Path(source).read_bytes())
    stamp = settings.DATA_DIR / "static.sha256"
    collected = settings.STATIC_ROOT.is_dir() and stamp.exists()
    if not collected or stamp.read_text() != digest.hexdigest():
        settings.STATIC_ROOT.mkdir(exist_ok=True)
        call_command("collectstatic", interactive=False, clear=True, ignore=UNUSED, verbosity=0)
        stamp.write_text(digest.hexdigest())
