"""News stops being current when it no longer applies."""

from datetime import UTC, datetime, timedelta

import pytest

from accounts.notifications import lapsing
from accounts.notifications.jobs import outdate_lapsed_news, post_announcements
from accounts.notifications.models import MAY_LAPSE, Notification
from tests.games.clubs.helpers import Group
from tests.games.tournaments.helpers import Cup
from tests.support.callers import ok, person
from tests.support.contests import Duel
from tests.support.games import Match

pytestmark = pytest.mark.django_db


def current(caller, kind):
    post_announcements.run()
    outdate_lapsed_news.run()
    return [row["current"] for row in caller.read_all("notifications/") if row["type"] == kind]


@pytest.mark.sqlite
def test_the_job_finds_each_type_by_its_index():
    assert len(lapsing.STILL_OPEN) == len(MAY_LAPSE)
    for kind in lapsing.STILL_OPEN:
        assert "may_lapse" in Notification.objects.filter(outdated=False, type=kind).explain()


@pytest.mark.parametrize("terms", [{}, {"at_once": 2}])
def test_the_start_of_a_game_is_current_until_its_end(terms):
    match = Match(**terms)
    match.play_turn()
    assert [current(player, "table_full") for player in match.players] == [[True], [True]]
    match.resign(match.players[0])
    assert [current(player, "table_full") for player in match.players] == [[False], [False]]


def test_more_time_is_current_until_the_turn_is_played():
    match = Match()
    match.let_pass(hours=20)
    late = match.on_turn
    ok(match.off_turn.post(f"{match.path}time/"))
    assert current(late, "more_time") == [True]
    match.play_turn()
    assert current(late, "more_time") == [False]


def test_a_clubs_table_is_current_until_it_starts_or_closes(monkeypatch):
    monkeypatch.setattr(lapsing, "AT_ONCE", 1)
    ana, luis, eva = person(), person(), person()
    club = Group(ana, luis, eva)
    started, closed, _waiting = (club.table(ana) for _ in range(3))
    assert current(eva, "club_table") == [True, True, True]
    ok(luis.post(f"{started.path}join/"))
    assert ana.post(f"{closed.path}leave/").status_code < 300
    assert current(eva, "club_table") == current(luis, "club_table") == [False, False, True]
    assert ok(eva.get("notifications/unread/"))["count"] == 1


def test_a_clubs_contest_is_current_until_it_closes():
    ana, luis = person(), person()
    contest = Duel(ana, club=Group(ana, luis).id)
    assert current(luis, "club_contest") == [True]
    contest.close()
    assert current(luis, "club_contest") == [False]


def test_a_return_match_is_current_until_it_closes():
    ana, luis = person(), person()
    first = Duel(ana)
    for player in (ana, luis):
        first.resign(player)
    first.close()
    second = Duel.of(ok(ana.post(f"{first.path}return-match/")))
    assert current(luis, "contest_return_match") == [True]
    second.close()
    assert current(luis, "contest_return_match") == [False]


def test_news_of_a_tournament_is_current_until_it_starts():
    ana, luis = person(), person()
    start = (datetime.now(UTC) + timedelta(hours=2)).isoformat()
    cup = Cup("swiss", [ana, luis], ana, club=Group(ana, luis).id, starts_at=start)
    cup.let_pass(minutes=118)
    cup.catch_up()
    assert current(luis, "club_tournament") == current(luis, "tournament_soon") == [True]
    cup.let_pass(minutes=3)
    cup.catch_up()
    assert current(luis, "club_tournament") == current(luis, "tournament_soon") == [False]
