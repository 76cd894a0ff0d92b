"""Commands given in the wrong place or order say so."""

import subprocess
import tomllib

import pytest

from tests.support.server import ROOT, Server, clean_environment
from tests.support.stack import CHINCHON, refused

pytestmark = pytest.mark.service


def test_the_version_is_the_project_s_and_not_django_s(tmp_path):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert Server(tmp_path).run("--version") == f"chinchon {version}\n"


def test_an_operator_is_not_made_where_there_is_no_site(tmp_path):
    assert "no site here" in refused(tmp_path, "createsuperuser", "--noinput", "--username=ana")


def test_leaving_out_full_in_its_folder_is_pointed_out(tmp_path):
    def warnings():
        command = [*CHINCHON, "check", "--data-dir", tmp_path]
        done = subprocess.run(command, env=clean_environment(), capture_output=True, check=True)
        return done.stderr.decode()

    assert warnings() == ""
    (tmp_path / "postgres").mkdir()
    assert "--full" in warnings()
