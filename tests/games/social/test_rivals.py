"""A player is found by whichever of their names the site has shown."""

import pytest

from games.models import Reservation
from tests.games.pages.support import FORM, visitor
from tests.games.social.helpers import finished
from tests.support.callers import ok, person
from tests.support.games import Match


def by_api(caller, typed):
    answer = caller.post("challenges/", {"username": typed})
    found = answer.json()
    return found["reserved_for"][0] if answer.status_code == 201 else found["errors"]["username"][0]


def by_form(caller, typed):
    page = visitor(caller).post("/games/challenge/", FORM | {"player": typed, "company": "anyone"})
    if page.status_code == 302:
        return Reservation.objects.latest("pk").user.username
    assert page.context["form"]["player"].value() == typed
    return page.context["form"].errors["player"][0]


@pytest.mark.parametrize("ask", [by_api, by_form])
@pytest.mark.parametrize(
    "typed", ["María José", " maria  JOSE ", "María José (mj84)", "María José @mj84", "mj84"]
)
def test_someone_i_sat_with_is_found_before_any_namesake(ana, ask, typed):
    person("otra", nickname="María José")
    finished(ana, person("mj84", nickname="María José", is_guest=True))
    assert ask(ana, typed) == "mj84"


@pytest.mark.parametrize("ask", [by_api, by_form])
def test_namesakes_are_listed_and_nobody_is_challenged(ana, ask):
    Match(ana, person("pepe1", nickname="Pepe"), person("pepe2", nickname="Pepe"))
    fault = ask(ana, "Pepe")
    assert "@pepe1" in fault
    assert "@pepe2" in fault
    assert not Reservation.objects.exists()
    assert ask(ana, "@pepe2") == "pepe2"


def test_a_stranger_who_owns_my_friends_name_is_asked_about_except_by_a_program(ana):
    person("Pepe")
    finished(ana, person("pepe83", nickname="Pepe"))
    assert by_form(ana, "pepe").endswith("@Pepe or @pepe83.")
    assert by_api(ana, "pepe") == "Pepe"


def test_a_stranger_is_found_only_where_anyone_could_see_their_name(ana):
    person("rosa1", nickname="Rosa")
    hidden = person("eva1", nickname="Eva", listed=False)
    Match(hidden, seats=2, private=True)
    assert by_api(ana, "Rosa") == "rosa1"
    assert by_api(ana, "Eva").startswith("No player has that name")
    Match(hidden, seats=2)
    assert by_api(ana, "Eva") == "eva1"


@pytest.mark.parametrize("typed", ["María José", "maria", "María José (mj84)", "@mj84"])
def test_history_and_both_searches_take_the_same_names(ana, typed):
    match = Match(ana, person("mj84", nickname="María José"), rated=True, preset="corta")
    match.play_to_the_end()
    finished(ana, person())
    games = ana.read_all(f"players/{ana.username}/games/?opponent={typed}")
    assert [game["id"] for game in games] == [match.id]
    for route in ("players", "rankings"):
        assert [row["username"] for row in ok(ana.get(f"{route}/?search={typed}"))["results"]] == [
            "mj84"
        ]
