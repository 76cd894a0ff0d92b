"""Joins each script and style sheet with what it imports, so that a page needs few requests.

A script becomes one function for each of its modules, which site/modules.js runs. Only the plain
forms of `import` and `export` are understood, and anything else stops the collection.
"""

import re
from collections.abc import Callable
from graphlib import TopologicalSorter
from posixpath import dirname, join, normpath

from django.conf import settings

Reader = Callable[[str], str]

# Every page loads the first, and a game's page the second, ahead of any other module.
SITE, TABLE = "site/main.js", "table/main.js"

IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"(.+)";$', re.MULTILINE)
LATE_IMPORT = re.compile(r'\bimport\("(.+?)"\)')
EXPORT = re.compile(
    r"^export (?=(?:const|class|(?:async )?function\*?) (?:(\w+)|\{(.+?)\}))", re.MULTILINE
)
STYLE_IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)
WHOLE_LINE_COMMENT = re.compile(r"^ *(//.*|/\*(?s:(?!\*/).)*\*/)\n", re.MULTILINE)


def style_sheet(name: str, read: Reader) -> str:
    """All sheets are one folder deep, so their relative addresses hold in any of them."""
    source = WHOLE_LINE_COMMENT.sub("", read(name))
    return STYLE_IMPORT.sub(lambda found: style_sheet(_beside(name, found[1]), read), source)


def script(name: str, read: Reader) -> str:
    """It runs its module at once. Its default export runs it in a page that was swapped in."""
    needed = _with_imports(name, read)
    loaded = [] if name == SITE else _with_imports(SITE, read)
    if name != TABLE and "table/page.js" in needed:
        loaded += _with_imports(TABLE, read)
    parts = [WHOLE_LINE_COMMENT.sub("", read("site/modules.js"))] if name == SITE else []
    parts += [_as_function(one, read(one)) for one in needed if one not in loaded]
    start = f'modules.run("{name}")'
    return "".join([*parts, f"export default () => {start};\n{start};\n"])


def _beside(name: str, relative: str) -> str:
    return normpath(join(dirname(name), relative))


def _with_imports(name: str, read: Reader) -> list[str]:
    """Raises CycleError where modules import each other."""
    imports, waiting = {}, [name]
    while waiting:
        if (one := waiting.pop()) not in imports:
            imports[one] = [_beside(one, path) for _, path in IMPORT.findall(read(one))]
            waiting += imports[one]
    return list(TopologicalSorter(imports).static_order())


def _as_function(name: str, source: str) -> str:
    def imported(found: re.Match[str]) -> str:
        names = (found[1] or "{}").replace(" as ", ": ")
        return f'const {names} = modules.run("{_beside(name, found[2])}");'

    def imported_late(found: re.Match[str]) -> str:
        address = f"{settings.STATIC_URL}{_beside(name, found[1])}"
        return f'import("{address}").then((bundle) => bundle.default())'

    source = WHOLE_LINE_COMMENT.sub("", source)
    exports = ", ".join(one or several for one, several in EXPORT.findall(source))
    body = LATE_IMPORT.sub(imported_late, IMPORT.sub(imported, EXPORT.sub("", source)))
    if unknown := re.search(r"^(import|export|await) .*", body, re.MULTILINE):
        raise ValueError(f"{name} cannot be bundled: {unknown[0]}")
    return f'modules.define("{name}", () => {{\n{body}return {{ {exports} }};\n}});\n'
