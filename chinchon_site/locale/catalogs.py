"""Compiles the translations without GNU gettext.

Each domain's catalogue is kept as one .po file per area of the site, in locale/LANGUAGE/DOMAIN/.
A regional one, such as es_AR, holds only what differs from its language.
"""

import os
from pathlib import Path

import polib

LOCALE_DIR = Path(__file__).parent
METADATA = {
    "Content-Type": "text/plain; charset=UTF-8",
    "Plural-Forms": "nplurals=2; plural=(n != 1);",
}


def compile_catalogs() -> None:
    """Rebuilds each compiled catalogue that is older than its sources. A wheel has no sources."""
    for folder in {source.parent for source in LOCALE_DIR.glob("*/*/*.po")}:
        # A region is compiled over its language. Django would fall back by itself, but first to
        # its own Spanish, which says "usted" and has other meanings for some of our words.
        language = LOCALE_DIR / folder.parent.name.partition("_")[0] / folder.name
        folders = dict.fromkeys([language, folder])
        sources = [source for each in folders for source in sorted(each.glob("*.po"))]
        target = folder.parent / "LC_MESSAGES" / f"{folder.name}.mo"
        newest = max(path.stat().st_mtime for path in [*folders, *sources])
        if not target.exists() or target.stat().st_mtime < newest:
            _compile(sources, target)


def _compile(sources: list[Path], target: Path) -> None:
    entries = {
        (entry.msgctxt, entry.msgid): entry
        for source in sources
        for entry in polib.pofile(str(source), encoding="utf-8")
    }
    catalog = polib.POFile()
    catalog.metadata = METADATA
    catalog.extend(entries.values())
    target.parent.mkdir(exist_ok=True)
    # Another process may be reading the old file.
    draft = target.with_name(f"{os.getpid()}-{target.name}")
    catalog.save_as_mofile(str(draft))
    draft.replace(target)
