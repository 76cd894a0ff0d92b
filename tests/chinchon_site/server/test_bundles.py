"""The browser tests run the real bundles."""

from graphlib import CycleError

import pytest

from chinchon_site.server import bundles

SOURCES = {
    "site/modules.js": "",
    "site/main.js": 'import "../lib/shared.js";\n',
    "lib/shared.js": "export const shared = 1;\n",
    "lib/own.js": "// A comment.\nexport async function own() {}\n",
    "a/page.js": 'import { own as mine } from "../lib/own.js";\nimport "../lib/shared.js";\n',
}


def test_a_bundle_holds_what_it_imports_but_not_what_every_page_has():
    bundle = bundles.script("a/page.js", SOURCES.get)
    assert 'define("lib/own.js", () => {\nasync function own() {}\nreturn { own };' in bundle
    assert 'const { own: mine } = modules.run("lib/own.js");' in bundle
    assert 'define("lib/shared.js"' not in bundle


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("export let count = 0;\n", ValueError),
        ("export default 1;\n", ValueError),
        ('import * as all from "./shared.js";\n', ValueError),
        ('import "../a/page.js";\n', CycleError),
    ],
)
def test_what_would_behave_otherwise_in_a_bundle_is_refused(source, error):
    with pytest.raises(error):
        bundles.script("a/page.js", (SOURCES | {"lib/own.js": source}).get)
