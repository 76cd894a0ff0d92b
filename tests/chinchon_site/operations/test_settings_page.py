import re

from tests.support.server import ROOT


def variables(text):
    return set(re.findall(r"\b(?:CHINCHON_[A-Z_]+|(?:DATABASE|REDIS|EMAIL)_URL)\b", text))


def test_the_docs_list_every_setting_and_no_other():
    read = "".join(path.read_text() for path in (ROOT / "chinchon_site").glob("*.py"))
    table = re.findall(r"^\| `\w+`", (ROOT / "docs/operator/running.md").read_text(), re.MULTILINE)
    assert variables(" ".join(table)) == variables(read)
