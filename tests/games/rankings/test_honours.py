from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.bots.levels import LEVELS
from games.contests import honours, opening
from games.contests.days import today
from games.contests.models import NO_MARGIN, SEAT, Contest, Entry
from games.rankings.honours import HONOURS
from games.rankings.models import Performance
from tests.games.rankings.helpers import close_a_hand, profile
from tests.games.tournaments.helpers import Cup
from tests.support.callers import ok, person
from tests.support.contests import Duel
from tests.support.games import DRAW, Match
from tests.support.rigging import give, store

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]

CHINCHON = "1c 2c 3c 4c 5c 6c 7c 12b"


def medals(player, viewer=None):
    return profile(player, viewer)["honours"]


def play_days(player, days):
    """Today, which is open, comes first: + is played out, - resigned, and . not entered."""
    game = Duel(player).resign(player).id
    for back, mark in enumerate(days):
        contest = opening.daily(today() - timedelta(days=back))
        if back:
            Contest.objects.filter(pk=contest.pk).update(closing_due_at=None)
        if mark != ".":
            score = 3 if mark == "+" else NO_MARGIN
            Entry.objects.create(contest=contest, user=player.user, game_id=game, score=score)
    return Entry.objects.filter(contest__kind="daily").order_by("-contest__day")


def test_a_chinchon_is_an_honour_for_those_who_may_see_its_game(client):
    ana, luis = person(), person()
    close_a_hand(Match(ana, luis, private=True), CHINCHON, closer=ana)
    assert [medals(ana, viewer) for viewer in (ana, luis, None)] == [["chinchon"], ["chinchon"], []]
    assert ok(ana.get("me/export/"))["honours"] == ["chinchon"]
    assert medals(luis, luis) == []

    page, english = f"/players/{ana.username}/", {"Accept-Language": "en"}
    assert "First chinchón" not in client.get(page, headers=english).text
    close_a_hand(Match(ana, luis), CHINCHON, closer=ana)
    assert "First chinchón" in client.get(page, headers=english).text


def test_a_bot_must_be_beaten():
    ana = person()
    Match(ana, bots=["hard"]).resign(ana)
    match = Match(ana, bots=["easy"])
    state = match.table.state
    store(match, replace(state, yet_to_play=()))
    give(match, ok(match.move(ana, DRAW), 201)["turn"], CHINCHON)
    ok(match.move(ana, {"type": "close", "card": "12b"}), 201)
    assert medals(ana, ana) == ["chinchon", "beat_easy"]
    assert {f"beat_{level}" for level in LEVELS} < set(HONOURS)


@pytest.mark.parametrize(
    ("days", "earned"),
    [("..+++++++", ["streak"]), ("+++++++", []), (".+++.++++", []), (".+++-++++", [])],
)
def test_a_streak_is_seven_closed_days_played_out(days, earned):
    ana = person()
    play_days(ana, days)
    assert medals(ana) == earned


def test_a_result_that_is_struck_out_takes_its_honours_at_once():
    ana = person()
    entries = play_days(ana, "++++++++")
    Performance.objects.filter(seat__game=entries[0].game, seat__number=SEAT).update(chinchones=1)
    assert medals(ana) == ["chinchon", "streak"]
    entries.filter(pk=entries[4].pk).update(struck_out=True)
    assert medals(ana) == ["chinchon"]
    entries.update(struck_out=True)
    assert medals(ana) == medals(ana, ana) == []


def test_the_days_are_not_read_again_on_each_view():
    ana = person()
    play_days(ana, ".+++++++")
    honours.honours_of(ana.user)
    with CaptureQueriesContext(connection) as queries:
        assert honours.honours_of(ana.user) == ["streak"]
    assert len(queries) == 1


@pytest.mark.parametrize("private", [False, True])
def test_a_title_follows_a_correction_and_is_as_private_as_its_tournament(private):
    cup = Cup(players=2, private=private).start()
    cup.play_out()
    [winner] = [one for one in cup.players.values() if medals(one, one) == ["title"]]
    assert medals(winner) == ([] if private else ["title"])

    [table] = cup.rows("pairings")
    ok(cup.rule(table, [2, 1]))
    cup.catch_up()
    assert medals(winner, winner) == []
