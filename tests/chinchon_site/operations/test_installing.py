"""The package, installed away from the checkout. Its dependencies are lent by this environment."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import httpx
import pytest

from tests.support.callers import sign_up
from tests.support.games import Match
from tests.support.server import LOOPBACK, ROOT, Server, clean_environment

pytestmark = pytest.mark.service

GIT = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.test"]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=clean_environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def copy_sources(folder):
    """What the Docker image is built from, which is also all that a wheel may need."""
    for name in re.findall(r"^!(.+)$", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if (ROOT / name).is_dir():
            built = shutil.ignore_patterns("__pycache__", "*.mo")
            shutil.copytree(ROOT / name, folder / name, ignore=built)
        else:
            shutil.copy(ROOT / name, folder / name)
    shutil.copy(ROOT / ".gitignore", folder)


def wheel(source):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=source)  # By way of the sdist.
    return next(source.glob("dist/*.whl"))


def git_url(source):
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        run(*GIT, *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_the_installed_command_serves_the_same_site(package, tmp_path):
    source, environment = tmp_path / "source", tmp_path / "environment"
    copy_sources(source)
    venv.create(environment, symlinks=True)
    packages = next(environment.glob("lib/python*/site-packages"))
    (packages / "lent.pth").write_text(sysconfig.get_path("purelib"))
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile"]
    run(environment / "bin/python", "-m", "pip", "install", *offline, package(source), cwd=tmp_path)
    shutil.rmtree(source)

    for tree, installed in [
        ("templates", "chinchon_site/templates"),
        ("chinchon_site/static",) * 2,
    ]:
        assert files(packages / installed) == files(ROOT / tree)
    with (
        Server(tmp_path / "data", command=[environment / "bin/chinchon"]) as server,
        httpx.Client(base_url=server.url, **LOOPBACK, timeout=60) as http,
    ):
        spanish, english = (http.get("/", headers={"Accept-Language": tag}) for tag in ("es", "en"))
        assert server.run("--version") == Server(tmp_path / "data").run("--version")
        assert "partida" in spanish.text
        assert "partida" not in english.text
        assert "mazo" in http.get("/i18n/es.js").text
        addresses = set(re.findall(r'"(/static/[^"#]+)', spanish.text))
        assert {Path(address).suffix for address in addresses} >= {".css", ".svg"}
        assert {http.get(address).status_code for address in addresses} == {200}
        Match(sign_up(server), bots=["medium"]).play_until(lambda view: view["version"] > 6)


def files(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}
