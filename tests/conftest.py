import gc
import os
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from _pytest.runner import runtestprotocol
from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.core.cache import cache
from django.utils import translation

from accounts.services import signals
from chinchon_site.operations.local_services import LocalPostgres
from tests.support.chance import stand_ins
from tests.support.server import SEEDED, Server
from tests.support.stack import migrated_database, require_services

SERVER_FIXTURES = {"server", "new_server", "own_server"}
DATABASE_FIXTURES = {*SERVER_FIXTURES, "db", "transactional_db"}
SERVICE_FIXTURES = {*SERVER_FIXTURES, "hook_server", "postgres"}
# These start first, so that no worker is still in a long file when the others have finished.
LONGEST_FIRST = (
    "tests/stack/test_installs.py",
    "tests/stack/test_soak.py",
    "tests/stack/",
    "tests/browser/test_every_",
    "tests/browser/",
    "tests/chinchon_site/openapi/",
    "tests/games/tournaments/test_formats.py",
    "tests/games/bots/",
    "tests/games/engine/",
)

# Python keeps its call stack in blocks of 16 KB, and asks the system for a new block each time a
# call crosses into one, which takes a tenth of a Django test's time. A frame this large, under
# every test, gets a block with room for all the calls above it.
runtestprotocol.__code__ = runtestprotocol.__code__.replace(co_stacksize=2**16)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    runs = _runs_on_postgresql if settings.ON_POSTGRESQL else _runs_on_sqlite
    config.hook.pytest_deselected(items=[item for item in items if not runs(item)])
    items[:] = filter(runs, items)
    for item in items:
        _add_markers(item)
    yield  # Here pytest applies -m, and pytest-django sorts the tests.
    items.sort(key=_starting_place)
    gc.freeze()  # As `serve` does once it has loaded.


def _add_markers(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")
    if SERVICE_FIXTURES & {*item.fixturenames}:
        item.add_marker("service")
    markers = {marker.name for marker in item.iter_markers()}
    if markers & {"browser", "service"} and "smoke" not in markers:
        item.add_marker("slow")


def _starting_place(item):
    places = (place for place, path in enumerate(LONGEST_FIRST) if item.nodeid.startswith(path))
    return next(places, len(LONGEST_FIRST))


def _runs_on_sqlite(item):
    return not item.get_closest_marker("postgresql")


def _runs_on_postgresql(item):
    if "browser" in item.fixturenames or item.get_closest_marker("sqlite"):
        return False
    return bool(item.get_closest_marker("django_db") or DATABASE_FIXTURES & {*item.fixturenames})


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    require_services()
    with LocalPostgres(tmp_path_factory.mktemp("postgres"), durable=False) as running:
        yield running


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if settings.ON_POSTGRESQL:
        url = urlsplit(request.getfixturevalue("postgres").url("postgres"))
        settings.DATABASES["default"].update(
            PORT=url.port, USER=url.username, PASSWORD=url.password
        )


def _database_for_a_server(request):
    if not settings.ON_POSTGRESQL:
        return {}
    return {"DATABASE_URL": migrated_database(request.getfixturevalue("postgres"))}


@pytest.fixture(autouse=True)
def _fresh_process_state():
    yield
    cache.clear()
    translation.deactivate()


@pytest.fixture(autouse=True)
def _seeded_chance(request, monkeypatch):
    """For this process. SEEDED does the same for a server."""
    for target, stand_in in stand_ins(lambda: request.node.nodeid).items():
        monkeypatch.setattr(target, stand_in)


def pytest_configure(config):
    """A server outlives a test, so it reads the running one's name from a file."""
    folder = tempfile.TemporaryDirectory(prefix="chinchon-test-")
    config.add_cleanup(folder.cleanup)
    os.environ["RUNNING_TEST_FILE"] = f"{folder.name}/name"


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    Path(os.environ["RUNNING_TEST_FILE"]).write_text(item.nodeid)


@pytest.fixture(scope="session")
def server(tmp_path_factory, request):
    """One real server for the tests that neither stop it nor need it empty."""
    with Server(
        tmp_path_factory.mktemp("server"), SEEDED, **_database_for_a_server(request)
    ) as running:
        yield running


@pytest.fixture
def new_server(tmp_path, request):
    """A server with no data, not yet started."""
    server = Server(tmp_path / "data", SEEDED, **_database_for_a_server(request))
    server.skip_the_first_set_up()
    return server


@pytest.fixture
def own_server(new_server):
    with new_server as running:
        yield running


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def hook_server(tmp_path_factory):
    """A server that may post webhooks to listeners on loopback."""
    folder = tmp_path_factory.mktemp("hooks")
    with Server(folder, SEEDED, CHINCHON_ALLOWED_HOOKS="127.0.0.1") as running:
        yield running


@pytest.fixture(params=["in_order", "reversed"])
def any_order_of_receivers(request, monkeypatch):
    for signal in (signals.account_closing, signals.guest_adopted, user_logged_out):
        if request.param == "reversed":
            monkeypatch.setattr(signal, "receivers", signal.receivers[::-1])
