"""The names that people go by."""

import pytest

from accounts.models import User
from accounts.notifications import wording
from tests.games.pages.support import visitor
from tests.support.callers import PASSWORD, Caller, ok, person, refusal
from tests.support.games import Match

pytestmark = pytest.mark.django_db


def called(name, username=None):
    caller = person(username)
    ok(caller.patch("me/", {"display_name": name}))
    return caller


def names_at(match):
    return [player["name"] for player in match.view()["players"]]


def found(typed):
    return [row["username"] for row in Caller().read_all(f"players/?search={typed}")]


@pytest.mark.parametrize(
    "typed", ["María José", " María\u00a0 José\n", "Mari\u0301a Jose\u0301", "\u202eMaría\tJosé"]
)
def test_a_name_is_stored_the_same_however_it_is_typed(typed):
    assert ok(called(typed).get("me/"))["display_name"] == "María José"


@pytest.mark.parametrize("typed", ["", "\u200b", "\u3164"])
def test_a_name_that_cannot_be_seen_is_no_name(typed):
    ana = called("Anita", "ana")
    ok(ana.patch("me/", {"display_name": typed}))
    assert names_at(Match(ana, seats=2)) == ["ana"]


@pytest.mark.parametrize(
    "typed", ["x" * 31, "Luis (luis)", "\uff20luis", "Bot difícil", "Hard bot 2", "ANÓNIMO"]
)
def test_a_name_cannot_pass_for_another_thing(typed):
    answer = person().patch("me/", {"display_name": typed})
    assert refusal(answer) == (400, "invalid")
    assert list(answer.json()["errors"]) == ["display_name"]


def test_namesakes_at_a_table_show_their_unique_names():
    people = called("María", "mj"), called("maria", "mari"), called("Luis", "otro"), person("luis")
    assert names_at(Match(*people)) == ["María (mj)", "maria (mari)", "Luis (otro)", "luis"]
    assert names_at(Match(people[0], people[2])) == ["María", "Luis"]


def test_a_challenge_and_a_profile_say_who_it_really_is():
    stranger, ana = called("Tu hermana", "nadie"), person()
    table = ok(stranger.post("challenges/", {"username": ana.username}), 201)
    [line] = wording.lines(ana.user.inbox.notifications.all())
    assert "Tu hermana (nadie)" in line.text
    assert "Tu hermana (nadie)" in visitor(ana).get(f"/games/{table['id']}/").text
    assert "@nadie" in visitor().get("/players/nadie/").text


def test_the_lobby_follows_a_change_of_name():
    ana = called("Anita")
    Match(ana, seats=2)
    assert "Anita" in visitor().get("/lobby/").text
    assert visitor(ana).post("/account/name/", {"nickname": "Doña Ana"}).status_code == 302
    assert "Doña Ana" in visitor().get("/lobby/").text


def test_a_guest_gives_a_name_on_sitting_down_and_keeps_it_on_signing_up():
    match, guest = Match(person("ana"), seats=2), visitor()
    guest.post(f"/games/{match.id}/sit/", {"nickname": "Tío Paco"})
    assert names_at(match) == ["ana", "Tío Paco"]
    assert found("paco") == []
    assert "You are playing as Tío Paco." in guest.get("/signup/").text
    guest.post("/signup/", {"username": "francisco", "password": PASSWORD})
    assert found("paco") == ["francisco"]


def test_a_search_finds_listed_players_by_any_words_of_either_name():
    called("María José Núñez", "mj58"), called("Jose", "pepe"), person("joselito"), person("José")
    assert found("JOSE") == ["José", "pepe", "mj58", "joselito"]
    assert found("nunez mari") == found("@MJ5") == found("maría mj58") == ["mj58"]
    assert found("%25") == found("@") == found("") == []
    assert "María José Núñez" in visitor().get("/players/?search=nun").text


def test_a_search_leaves_out_those_who_ask_and_those_who_have_gone():
    shy, gone, suspended = (called("Lola") for _ in range(3))
    assert len(found("lola")) == 3
    ok(shy.patch("me/", {"listed": False}))
    assert ok(gone.get("me/export/"))["account"]["display_name"] == "Lola"
    ok(gone.post("me/deletion/", {"password": PASSWORD}), 204)
    User.objects.filter(pk=suspended.user.pk).update(is_active=False)
    assert found("lola") == []
    closed = User.objects.get(pk=gone.user.pk)
    assert (closed.nickname, closed.nickname_key) == ("", "")
