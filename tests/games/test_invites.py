import pytest

from tests.games.clubs.helpers import Group
from tests.games.tournaments.helpers import Cup
from tests.support.callers import ok, person, refusal
from tests.support.games import Match

pytestmark = pytest.mark.django_db

WAYS_IN = {
    "game": lambda host: f"{Match(host, seats=2, private=True).path}join/",
    "club": lambda host: f"{Group(host).path}join/",
    "tournament": lambda host: f"{Cup(organiser=host, private=True).path}join/",
    "contest": lambda host: f"contests/{ok(host.post('contests/', {}), 201)['id']}/play/",
}


@pytest.mark.parametrize("kind", WAYS_IN)
def test_a_stranger_is_told_404_before_anything_about_the_body(kind):
    host, stranger = person(), person()
    path = WAYS_IN[kind](host)
    for body in ([1], {"invite": [1]}, {"invite": ""}, {}):
        assert refusal(stranger.post(path, body)) == (404, "not_found"), body
    assert refusal(host.post(path, [1])) == (400, "invalid")
