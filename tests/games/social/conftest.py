import pytest

from tests.support.callers import person


@pytest.fixture
def ana(db):
    return person("Ana")


@pytest.fixture
def inigo(db):
    return person("Íñigo")


@pytest.fixture
def stranger(db):
    return person()
