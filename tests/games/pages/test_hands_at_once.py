"""Hands at once as a term of a table, wherever a table's terms are chosen or described."""

import random
import re

import pytest

from benchmarks.game_length import count_visits, measure_visits
from games.engine.rules import PRESETS, TRADITIONAL
from games.lobby.length import likely_visits
from games.lobby.terms import Terms
from games.models import Game
from tests.games.clubs.helpers import Group
from tests.games.pages.support import FORM, visitor
from tests.support.callers import Caller, ok, person
from tests.support.games import Match

pytestmark = pytest.mark.django_db

SIX = FORM | {"at_once": "6"}


def opened(form, address="/games/new/", player=None):
    player = player or person()
    response = visitor(player).post(address, form)
    assert response.status_code == 302, response.context["form"].errors
    return ok(player.get(response.url.removeprefix("/").split("?")[0]))


def offered(page):
    """Each choice's value, and whether it is checked."""
    return re.findall(r'name="at_once" value="(\d?)"( checked)?', page.text)


@pytest.mark.parametrize("address", ["/games/new/", "/games/challenge/", "/tournaments/new/"])
def test_forms_offer_six_hands_first_and_by_default(address):
    assert offered(visitor(person()).get(address)) == [("6", " checked"), ("", "")]


def test_each_choice_says_how_long_it_takes_whichever_is_chosen():
    for form in (FORM, SIX):
        asked = form | {"rules-limit": "50", "rules-choice": "tradicional"}
        lengths = visitor().get("/games/new/length/", asked).json()["lengths"]
        assert [(one["name"], one["time"]) for one in lengths] == [
            ("Several hands at once", "8 days"),
            ("To 50 points", "3 weeks"),
        ]


def test_rules_that_come_with_a_length_of_their_own_keep_it():
    assert offered(visitor().get("/games/new/?preset=corta")) == [("6", ""), ("", " checked")]


@pytest.mark.parametrize("hidden_by", [{"turn_seconds": "60"}, {"company": "bots"}])
def test_a_form_ignores_it_where_the_page_hides_it(hidden_by):
    assert opened(SIX | hidden_by)["at_once"] is None


@pytest.mark.parametrize(
    ("rules", "preset"),
    [
        ({"rules-choice": "corta", "rules-limit": "50"}, "tradicional"),
        ({"rules-choice": "rioplatense", "rules-reentries": "3"}, "rioplatense"),
    ],
)
def test_the_rules_that_it_voids_do_not_stop_it_being_rated(rules, preset):
    view = opened(SIX | rules | {"rated": "on"})
    assert (view["at_once"], view["series"]["rules"]) == (6, PRESETS[preset].to_dict())


def test_a_bot_chosen_without_scripts_is_refused_in_words():
    page = visitor(person()).post("/games/new/", SIX | {"seats": "3", "seat_3": "easy"})
    assert "Bots do not play several hands at once." in page.text
    assert not Game.objects.exists()


def test_the_waiting_room_describes_it_and_offers_no_bot():
    host = person()
    match = Match(host, seats=2, at_once=4, rules={"limit": 70, "wild": "jokers"})
    page = visitor(host).get(f"/games/{match.id}/")
    assert re.search(r'og:description" content="[^"]*4 hands at once', page.text)
    assert "4 hands are dealt together" in page.text
    assert "Or seat a bot" not in page.text
    lesson = visitor().get(page.context["table"].rules_url).text
    assert "4 hands are dealt together" in lesson
    for text in (page.text, lesson, visitor().get("/lobby/").text):
        assert "jokers are wild" in text
        assert "70 points" not in text


def test_a_challenge_carries_it_and_says_so():
    rival = person()
    assert opened(SIX | {"player": rival.username}, "/games/challenge/")["at_once"] == 6
    assert "6 hands at once" in visitor(rival).get("/games/").text


def test_a_rematch_from_any_hand_is_one_table_on_the_same_terms():
    match = Match(at_once=3, preset="rioplatense")
    ana, luis = match.players
    match.resign(ana)
    _first, second, third = match.hands
    offer = ok(ana.post(f"{third.path}rematch/"))
    assert ok(luis.get(f"{second.path}rematch/"))["game"]["id"] == offer["id"]
    series = ok(luis.post(f"{second.path}rematch/"))["series"]
    assert (series["id"], len(series["games"])) == (offer["id"], 3)
    assert series["rules"] == PRESETS["rioplatense"].to_dict()


def test_there_is_no_rematch_from_a_hand_that_ended_before_the_others():
    match = Match(at_once=2)
    match.hands[1].play_to_the_end()
    refused = ok(match.players[0].post(f"{match.hands[1].path}rematch/"), 409)
    assert refused["code"] == "game_not_finished"


def test_quick_match_pairs_only_those_who_asked_for_the_same_number():
    def ask(player, **terms):
        return ok(player.post("quick-match/", {"pace": "correspondence", **terms}))["id"]

    tables = [ask(person()), ask(person(), at_once=3), ask(person(), at_once=6, preset="corta")]
    assert len(set(tables)) == 3
    page = visitor(late := person()).post("/games/new/", FORM | {"at_once": "6"})
    assert page.url == f"/games/{tables[2]}/"
    assert ask(late, at_once=6) == tables[2]
    assert ask(late) == tables[0]
    refused = ok(late.post("quick-match/", {"pace": "live", "at_once": 6}), 400)
    assert list(refused["errors"]) == ["at_once"]


def test_a_clubs_season_counts_a_series_once():
    club, luis = Group(person(), at_once=3), person()
    ok(luis.post(f"{club.path}join/", {"invite": club.invite}))
    match = Match.resume(ok(club.owner.post(f"{club.path}games/"), 201)["id"], club.owner, luis)
    ok(luis.post(f"{match.path}join/"))
    assert len(match.hands) == 3
    match.resign(luis)
    assert len(luis.read_all(f"{club.path}games/")) == 1
    rows = luis.read_all(f"{club.path}standings/")
    assert [(row["games"], row["points"]) for row in rows] == [(1, 1), (1, 0)]


@pytest.mark.parametrize("terms", [{"turn_seconds": 60}, {"bots": ["easy"]}, {"at_once": None}])
def test_a_clubs_usual_number_gives_way_to_other_terms(terms):
    club = Group(person(), at_once=6)
    assert ok(club.owner.post(f"{club.path}games/", terms), 201)["at_once"] is None


def test_a_club_that_plays_live_has_no_hands_at_once():
    club, live = Group(person(), at_once=6), {"turn_seconds": 60}
    assert ok(club.owner.patch(club.path, live))["at_once"] is None
    ok(club.owner.patch(club.path, {"at_once": 6}), 400)
    ok(club.owner.post("clubs/", {"name": "Otra", "at_once": 6, **live}), 400)


def test_a_club_started_on_the_page_plays_six_hands_until_its_settings_say_otherwise():
    client = visitor(ana := person())
    home = client.post("/clubs/", {"name": "Los jueves"}).url
    assert opened({"usual": ""}, f"{home}tables/new/", ana)["at_once"] == 6
    client.post(f"{home}settings/", FORM | {"name": "Los jueves"})
    assert offered(client.get(f"{home}tables/new/")) == [("6", ""), ("", " checked")]


@pytest.mark.parametrize(
    ("chosen", "at_once"), [({}, 6), ({"turn_seconds": "30"}, None), ({"where": "room"}, None)]
)
def test_the_form_of_a_tournament_takes_it_by_correspondence(chosen, at_once):
    form = SIX | {"name": "Copa", "where": "online", "format": "league"} | chosen
    assert opened(form, "/tournaments/new/")["at_once"] == at_once


def test_a_visit_plays_every_turn_that_waits():
    assert count_visits([[0, 1, 0], [0, 1], [0, 1, 0, 1]], random.Random(1)) == 4


def test_the_estimate_agrees_with_hands_that_are_played():
    measured = measure_visits(TRADITIONAL, 2, 40, random.Random(2))["visits"][6]
    assert likely_visits(Terms(at_once=6)) == pytest.approx(measured, rel=0.25)
    told = ok(Caller().post("game-lengths/", {"seats": 2, "at_once": 6}))
    assert (told["visits"], told["turns"]) == (round(likely_visits(Terms(at_once=6))), 54)
