"""Checks that hold for the project as a whole."""

import doctest
import importlib
import io
import pkgutil
import re
import subprocess
import tomllib

import pytest
from django.core.management import call_command
from packaging.requirements import Requirement
from packaging.version import Version

from games.engine.standings import SEAT_COUNTS
from scripts import messages
from tests.support.server import ROOT


@pytest.mark.parametrize("domain", messages.SOURCES)
def test_every_text_is_translated(domain):
    assert list(messages.faults(domain)) == []


def test_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)


def test_the_api_schema_is_valid_and_has_no_warnings():
    call_command("spectacular", validate=True, fail_on_warn=True, stdout=io.StringIO())


PACKAGES = ("chinchon_site", "games", "accounts")
WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for package in PACKAGES
    for path in sorted((ROOT / package).rglob("*.py"))
    if ">>> " in path.read_text()
]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_docstring_examples_run(name):
    failed, attempted = doctest.testmod(importlib.import_module(name))
    assert (failed, attempted > 0) == (0, True)


def test_all_the_wiring_is_in_a_layer():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    layers = project["tool"]["importlinter"]["contracts"][0]["layers"]
    modules = {
        module.name
        for module in pkgutil.iter_modules([ROOT / "chinchon_site"], "chinchon_site.")
        if not module.name.endswith("migrations")
    }
    assert set(re.findall(r"[\w.]+", " ".join(layers))) == modules | {"games", "accounts"}


def test_each_lower_bound_is_the_version_that_is_tried():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    lock = (ROOT / "requirements/lowest.txt").read_text()
    tried = dict(re.findall(r"^([\w-]+)==(\S+)", lock, re.MULTILINE))
    for line in [*project["project"]["dependencies"], *project["build-system"]["requires"]]:
        wanted = Requirement(line)
        bounds = [Version(part.version) for part in wanted.specifier if part.operator == ">="]
        assert bounds == [Version(tried[wanted.name])], line


def test_git_ignores_an_operators_secrets_and_backups(tmp_path):
    private = ["deploy/.env", "deploy/backups/any", "chinchon-20270102-030000.sqlite3"]
    (tmp_path / ".gitignore").write_bytes((ROOT / ".gitignore").read_bytes())
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    asked = ["git", "check-ignore", *private, "deploy/compose.yaml"]
    assert subprocess.check_output(asked, cwd=tmp_path, text=True).split() == private


def test_the_table_and_the_charts_can_draw_every_number_of_seats():
    sides = (ROOT / "games/static/table/seats.js").read_text()
    colours = (ROOT / "chinchon_site/static/site/chart.css").read_text()
    for count in SEAT_COUNTS:
        assert f'  {count}: "bottom ' in sides
        assert f".series-{count - 1} " in colours
