import pytest

from tests.support.games import Match


@pytest.fixture
def match(db):
    """A traditional game of two that has just started."""
    return Match()
