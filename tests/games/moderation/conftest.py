import pytest

from tests.support.moderation import new_moderator


@pytest.fixture
def moderator(db):
    return new_moderator("marta")
