"""The table form, its estimate of a game's length, and the one-tap game against a bot."""

import random
from dataclasses import replace

import pytest

from accounts.models import User
from benchmarks.game_length import play
from games.engine.rules import PRESETS, TRADITIONAL
from games.lobby.creation import MOST_OPEN_TABLES, open_table
from games.lobby.length import likely_turns
from games.lobby.terms import Terms
from games.models import DAY, Game
from games.play import durations
from tests.games.pages.support import FORM, visitor
from tests.support.callers import person

pytestmark = pytest.mark.django_db


def test_every_choice_reaches_the_table():
    chosen = FORM | {
        "company": "friends",
        "seats": "4",
        "turn_seconds": "10",
        "on_timeout": "forfeit",
        "allow_orders": "",
        "seat_4": "hard",
        "rules-choice": "corta",
        "rules-limit": "70",
        "nonce": "abc123",
    }
    response = visitor(person()).post("/games/new/", chosen)
    game = Game.objects.get()
    assert response.url == f"/games/{game.id}/"
    assert (game.private, game.seat_count, game.turn_seconds) == (True, 4, 10)
    assert (game.on_timeout, game.allow_orders) == ("forfeit", False)
    assert (game.rules["hands"], game.rules["limit"]) == (3, 70)
    assert [(seat.nonce, seat.bot) for seat in game.seats.all()] == [("abc123", ""), ("", "hard")]


def test_choices_that_the_page_hides_are_ignored():
    ana = visitor(person())
    ana.post("/games/new/", FORM | {"seat_3": "easy", "rated": "on"})
    game = Game.objects.get()
    assert (game.status, game.private, game.rated) == ("open", False, True)
    ana.post("/games/new/", FORM | {"company": "bots", "seats": "3", "rated": "on"})
    assert not Game.objects.get(status="playing").rated


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rated": "on", "seat_3": "easy"}, "A rated game has no bots."),
        ({"rated": "on", "company": "friends"}, "Private games of three or more are unrated."),
        ({"rated": "on", "rules-limit": "70"}, "A rated game uses a preset unchanged."),
        ({"rules-limit": "7"}, "One of the rules needs correcting."),
        ({"level": "genius"}, "genius"),
    ],
)
def test_an_error_names_its_cause_and_keeps_what_was_chosen(change, cause):
    chosen = FORM | {"seats": "3", "turn_seconds": "300", "rules-close_max": "9"} | change
    page = visitor(person()).post("/games/new/", chosen).text
    assert cause in page
    assert 'name="seats" value="3" checked' in page
    assert '<option value="300" selected>' in page
    assert 'name="rules-close_max" value="9"' in page
    assert not Game.objects.exists()


def test_too_many_open_tables_is_said_on_the_form(settings):
    settings.THROTTLE = True
    ana = person()
    for _ in range(MOST_OPEN_TABLES):
        open_table(ana.user, Terms())
    page = visitor(ana).post("/games/new/", FORM | {"seats": "3"}).text
    assert "Leave one first." in page
    assert 'name="seats" value="3" checked' in page


def test_a_refused_form_makes_no_guest():
    assert "Sign up first." in visitor().post("/games/new/", FORM | {"rated": "on"}).text
    assert visitor().post("/games/bot/", {"level": "genius"}).status_code == 400
    assert visitor().post("/games/bot/", {"nonce": "x" * 129}).status_code == 400
    assert not User.objects.exists()


def test_a_form_sent_twice_opens_one_table_and_a_changed_one_another():
    ana, sent = visitor(person()), FORM | {"nonce": "n1"}
    first, again = ana.post("/games/new/", sent), ana.post("/games/new/", sent)
    assert first.url == again.url
    assert Game.objects.count() == 1
    assert ana.post("/games/new/", sent | {"seats": "3"}).url != first.url


def test_one_post_starts_a_guest_against_a_bot_and_only_the_first_game_is_guided():
    newcomer = visitor()
    assert newcomer.get("/games/bot/").status_code == 405
    first = newcomer.post("/games/bot/", {"nonce": "n1"})
    game = Game.objects.get()
    assert first.url == f"/games/{game.id}/?guide=1"
    assert game.status == "playing"
    assert game.seats.get(user__is_guest=True).nonce == "n1"
    assert "guide" not in newcomer.post("/games/bot/", {"nonce": "n2", "level": "hard"}).url
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("change", "length"),
    [
        ({}, "6 weeks"),
        ({"seats": "4"}, "2 months"),
        ({"rules-choice": "corta"}, "2 weeks"),
        ({"rules-limit": "200"}, "3 months"),
        ({"turn_seconds": "60"}, "15 minutes"),
        ({"turn_seconds": "10"}, "7 minutes"),
        ({"company": "bots"}, "8 minutes"),
    ],
)
def test_the_length_follows_the_form(change, length):
    answer = visitor().get("/games/new/length/", FORM | change).json()
    assert answer["headline"] == f"Likely length: {length}"


def test_there_is_no_length_for_impossible_rules():
    assert visitor().get("/games/new/length/", FORM | {"rules-limit": "9999"}).json() == {}


@pytest.mark.parametrize(
    ("rules", "seats"), [(replace(TRADITIONAL, limit=35), 2), (PRESETS["corta"], 3)]
)
def test_the_estimate_agrees_with_games_that_it_was_not_measured_on(rules, seats):
    rng = random.Random(7)
    turns = [play(rules, seats, rng).turns_played for _ in range(20)]
    assert likely_turns(rules, seats) == pytest.approx(sum(turns) / len(turns), rel=0.3)


@pytest.mark.parametrize(
    ("say", "seconds", "words"),
    [
        (durations.exact, 90, "90 segundos"),
        (durations.exact, 14 * DAY, "14 días"),
        (durations.at_least, 2 * DAY - 1, "47 horas"),
        (durations.at_least, 3 * DAY - 1, "2 días"),
        (durations.roughly, 5, "1 minuto"),
        (durations.roughly, 800 * DAY, "2 años"),
    ],
)
def test_lengths_of_time_in_words(say, seconds, words):
    assert say(seconds) == words
