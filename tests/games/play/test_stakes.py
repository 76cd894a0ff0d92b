"""What the view says that a close or a timeout would cost, and the time that a showdown gets."""

import random
from datetime import timedelta

import pytest
from django.test import Client

from games.models import Game
from games.play import moves
from games.play.tables import locked_table
from tests.games.play.test_secrets import all_that_is_received, swap_what_is_hidden
from tests.support.callers import ok, person
from tests.support.games import DRAW, Match
from tests.support.rigging import about_to_close, bar_closing

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


def ready_to_close(totals, rules=(), **terms):
    """The seat on turn has the first of `totals`, and can close for 4 points."""
    rules = {"close_in_first_round": True, **dict(rules)}
    match = Match(*(person() for _ in totals), rules=rules, **terms)
    ok(match.move(match.on_turn, DRAW), 201)
    about_to_close(match, totals)
    (close,) = [one for one in match.view(match.on_turn)["legal_moves"] if one["type"] == "close"]
    return match, close


def time_out(match):
    with locked_table(match.id) as table:
        moves.time_out(table)


@pytest.mark.parametrize(
    ("totals", "rules", "warning"),
    [
        ((96, 0), {}, None),
        ((97, 0), {}, "loses"),
        ((97, 90), {}, "out"),
        ((97, 90, 0), {}, "loses"),
        ((97, 90, 0), {"reentries": 1}, "reenters"),
        ((97, 0), {"reentries": 1}, "loses"),
        ((6, 10), {"hands": 1}, None),
        ((7, 10), {"hands": 1}, "behind"),
        ((90, 0), {"hands": 1}, "loses"),
        ((90, 0), {"hands": 2}, None),
    ],
)
def test_a_close_says_what_it_risks_and_can_be_posted_as_it_is(totals, rules, warning):
    match, close = ready_to_close(totals, rules)
    assert (close["points"], close.get("warning")) == (4, warning)
    after = ok(match.move(match.on_turn, close), 201)
    if warning == "loses":
        assert after["you"]["seat"] not in after["winners"]


def test_a_warning_depends_on_no_hidden_card(monkeypatch):
    match, close = ready_to_close((97, 90))
    now = match.table.game.active_at
    monkeypatch.setattr("django.utils.timezone.now", lambda: now)
    before = all_that_is_received(match, match.on_turn)
    assert close["warning"] == "out"
    for seed in range(3):
        swap_what_is_hidden(match, match.view()["turn"], random.Random(seed))
        assert all_that_is_received(match, match.on_turn) == before


def test_the_last_timeout_is_foretold_in_the_view_and_the_notification():
    match = Match()
    bar_closing(match)
    late, foretold = match.on_turn, []
    for _ in range(2):
        time_out(match)
        match.pass_turn()
        foretold.append(match.view(late)["you"]["next_timeout"])
    assert foretold == ["autoplay", "forfeit"]
    told = [row["details"] for row in late.read_all("notifications/") if row["type"] == "timeout"]
    assert [details.get("next_forfeits") for details in told] == [None, True]
    time_out(match)
    you = match.view(late)["you"]
    assert (you["next_timeout"], you["place"]) == (None, 2)


def test_a_timeout_that_would_cancel_or_cannot_come_says_so():
    match = Match()
    bar_closing(match)
    for _ in range(3):
        time_out(match)
    assert match.view(match.on_turn)["you"]["next_timeout"] == "cancel"
    assert Match(on_timeout="forfeit").view()["you"]["next_timeout"] == "forfeit"
    assert Match(person(), bots=["easy"]).view()["you"]["next_timeout"] is None


def test_each_first_turn_after_a_live_showdown_has_time_to_read_it():
    match, close = ready_to_close((0, 0), turn_seconds=10)

    def seconds():
        game = Game.objects.get(pk=match.id)
        return (game.deadline - game.clock_from) / timedelta(seconds=1)

    lengths = [seconds()]
    ok(match.move(match.on_turn, close), 201)
    for _ in range(3):
        lengths.append(seconds())
        match.pass_turn()
    assert lengths == [10, 22, 22, 10]


def test_the_page_brings_the_whole_hand_and_says_the_terms():
    match, browser = Match(turn_seconds=3600), Client()
    for _ in range(10):
        match.pass_turn()
    page = browser.get(f"/games/{match.id}/", headers={"Accept-Language": "en"})
    assert [event["type"] for event in page.context["opening"]["events"]].count("drew") == 10
    assert "1 hour a turn. A late turn is played for you" in page.text
    assert "The game is public" in page.text
