"""Finds every text that a player reads and compares it with the Spanish catalogues.

`python -m scripts.messages` prints what is missing as .po entries, and what is wrong or unused.
"""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import polib
from babel.messages.extract import extract
from django.conf import settings
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
CATALOGS = ROOT / "chinchon_site" / "locale" / "es"
RIOPLATENSE = CATALOGS.with_name("es_AR")
SOURCES = {
    "django": [
        "chinchon_site/**/*.py",
        "games/**/*.py",
        "accounts/**/*.py",
        "templates/**/*.html",
        "templates/**/*.txt",
    ],
    "djangojs": [f"{app}/**/static/**/*.js" for app in ("chinchon_site", "games", "accounts")],
}
FUNCTIONS = {
    "gettext": (1,),
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
    "npgettext": ((1, "c"), 2, 3),
}
KEYWORDS = {
    "_": (1,),
    "gettext_noop": (1,),
    **{name + suffix: spec for name, spec in FUNCTIONS.items() for suffix in ("", "_lazy")},
}
Key = tuple[str | None, str]  # A text's context and its English.
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%[sd]|\{\w*\}")


def texts_in(path: Path) -> Iterator[polib.POEntry]:
    source = path.read_text(encoding="utf-8")
    if path.suffix in (".html", ".txt"):
        # Django's own first step: it leaves one Python call for each text among filler.
        source = "\n".join(line.strip() for line in templatize(source).splitlines())
    method = "javascript" if path.suffix == ".js" else "python"
    options = {"encoding": "utf-8", "parse_template_string": True, "jsx": False}
    for _, text, _, context in extract(method, io.BytesIO(source.encode()), KEYWORDS, (), options):
        entry = polib.POEntry(msgctxt=context, comment=str(path.relative_to(ROOT)))
        if isinstance(text, str):
            entry.msgid = text
        else:
            entry.msgid, entry.msgid_plural = text
            entry.msgstr_plural = {0: "", 1: ""}
        yield entry


def faults(domain: str) -> Iterator[str]:
    used = {
        (entry.msgctxt, entry.msgid): entry
        for pattern in SOURCES[domain]
        for path in sorted(ROOT.glob(pattern))
        for entry in texts_in(path)
    }
    translated: dict[Key, list[str]] = {}
    yield from faults_in(CATALOGS / domain, used, translated)
    yield from faults_in(RIOPLATENSE / domain, used, {})
    for key, entry in used.items():
        if key not in translated:
            yield f"# missing from {domain}/\n{entry}"


def faults_in(
    folder: Path, used: dict[Key, polib.POEntry], translated: dict[Key, list[str]]
) -> Iterator[str]:
    """Adds the folder's entries to `translated` as it reads them."""
    for path in sorted(folder.glob("*.po")):
        for entry in polib.pofile(str(path), encoding="utf-8"):
            key = (entry.msgctxt, entry.msgid)
            forms = [*entry.msgstr_plural.values()] or [entry.msgstr]
            where = f"{path.relative_to(CATALOGS.parent)}: {entry.msgid!r}"
            if key not in used:
                yield f"{where} is not used"
            elif not all(forms) or bool(entry.msgid_plural) != bool(used[key].msgid_plural):
                yield f"{where} lacks a form"
            elif placeholders(forms[-1]) != placeholders(entry.msgid_plural or entry.msgid):
                yield f"{where} has other placeholders in Spanish"
            if translated.setdefault(key, forms) != forms:
                yield f"{where} is translated differently in another file"


def placeholders(text: str) -> set[str]:
    return set(PLACEHOLDER.findall(text))


if __name__ == "__main__":
    settings.configure()
    found = [fault for domain in SOURCES for fault in faults(domain)]
    print(*found, sep="\n")
    sys.exit(bool(found))
