import os

import pytest
from django.core.cache import cache
from django.utils import translation

from tests.support.server import Server


@pytest.fixture(autouse=True)
def _fresh_process_state():
    yield
    cache.clear()
    translation.deactivate()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server for the tests that neither stop it nor need it empty."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path / "data") as running:
        yield running


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure: {report.longrepr}"
    return report
