import pytest

from tests.support.server import Server


@pytest.fixture(scope="package")
def hook_server(tmp_path_factory):
    """A server that may post webhooks to listeners on loopback."""
    with Server(tmp_path_factory.mktemp("hooks"), CHINCHON_ALLOWED_HOOKS="127.0.0.1") as running:
        yield running
