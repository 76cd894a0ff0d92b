"""Only its owner can read what a site writes, even in a folder that is open to all."""

import os

import pytest

from tests.support.callers import sign_up
from tests.support.server import MANAGE, Server, wait_for

pytestmark = pytest.mark.service


@pytest.fixture(autouse=True)
def _usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def readable(*folders):
    found = (path for folder in folders for path in folder.rglob("*"))
    return {path.name for path in found if path.stat().st_mode & 0o077}


def test_all_that_a_site_writes_is_private_and_so_is_what_an_earlier_release_left(tmp_path):
    data, elsewhere = tmp_path / "data", tmp_path / "elsewhere"
    for folder in (data, elsewhere):
        folder.mkdir(mode=0o755)
    # As a list, the command goes through the whole first set-up.
    server = Server(data, list(MANAGE), DATABASE_URL=f"sqlite:///{elsewhere}/site")
    with server:
        sign_up(server, email="ana@example.test")
        [mail] = wait_for(lambda: list(data.glob("mail/*")))
        server.run("backup", f"{elsewhere}/new/")
        assert (elsewhere / "site-wal").exists()
        assert readable(data, elsewhere) == {server.log.name}  # The test wrote that one.

        for path in (mail, mail.parent, *elsewhere.glob("site"), *elsewhere.glob("site-[ws][ah]*")):
            path.chmod(0o755)
        server.run("check")
        assert readable(data, elsewhere) == {server.log.name}
    assert data.stat().st_mode & 0o777 == 0o755
