from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Block, User
from games.league import draw, models
from games.league.models import Application
from games.models import Game, Vacation
from games.play import moves
from games.play.tables import locked_table
from games.rankings.models import ALL_TIME, RatingChange
from games.rankings.skill import new_rating
from games.tournaments import entering, running
from games.tournaments.jobs import run_tournaments
from games.tournaments.models import Entrant, Tournament, Wakeup
from tests.support.accounts import browser_of, exported, new_guest
from tests.support.callers import PASSWORD, ok, person, refusal
from tests.support.games import Match
from tests.support.server import at_once

pytestmark = pytest.mark.django_db


def entrants(count):
    people = [person(language="en") for _ in range(count)]
    for each in people:
        ok(each.post("league/join/"))
    return people


def monday_comes():
    Application.objects.update(draw_at=timezone.now() - timedelta(days=2))


def run_jobs():
    while draw.step():
        pass
    while Wakeup.objects.filter(due_at__lte=timezone.now()).exists():
        run_tournaments.run()


def drawn(count):
    people = entrants(count)
    monday_comes()
    run_jobs()
    return people


@pytest.fixture
def no_tables(monkeypatch):
    monkeypatch.setattr(running, "advance", lambda tournament: None)


def mine(player):
    return ok(player.get("league/"))


def groups():
    people = (each.entrants.values_list("user", flat=True) for each in Tournament.objects.all())
    return {frozenset(each) for each in people}


def ids(people):
    return frozenset(each.user.pk for each in people)


def tables_of(player):
    return list(Game.objects.filter(seats__user=player.user, part_of=None, ended_at=None))


def told(player):
    return [row["type"] for row in player.read_all("notifications/") if "league" in row["type"]]


def my_games(player):
    return browser_of(player.user).get("/games/").text


def forfeit(game, player, people):
    """The rival plays each turn of the first hand, and the player lets each run out."""
    by_id = {each.user.pk: each for each in people}
    match = Match.resume(game.id, *(by_id[seat.user_id] for seat in game.seats.all()))
    while not match.table.is_over:
        if match.on_turn is player:
            with locked_table(game.id) as table:
                moves.time_out(table)
        else:
            match.pass_turn()


@pytest.mark.parametrize(
    ("now", "due"),
    [
        ("2027-01-04T10:59", "2027-01-04T11:00"),
        ("2027-01-04T11:00", "2027-01-11T11:00"),
        ("2027-03-23T09:00", "2027-03-29T10:00"),
    ],
)
def test_the_draw_is_on_monday_at_noon(monkeypatch, now, due):
    monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(now).replace(tzinfo=UTC))
    assert models.next_draw() == datetime.fromisoformat(due).replace(tzinfo=UTC)


def test_an_account_joins_once_waits_for_monday_and_can_leave():
    ana, luis = entrants(2)
    assert ok(ana.post("league/join/"))["waiting"]
    run_jobs()
    assert mine(ana)["group"] is None
    assert "You are on the list" in my_games(ana)
    assert exported(ana)["league_application"]["postponed"] is False
    assert not ok(luis.post("league/leave/"))["waiting"]
    assert [each.pk for each in Application.objects.all()] == [ana.user.pk]


def test_guests_and_programs_cannot_join():
    guest = new_guest()
    assert refusal(guest.post("league/join/")) == (403, "account_needed")
    assert refusal(person(is_program=True).post("league/join/")) == (403, "forbidden")
    sent = browser_of(User.objects.get(username=guest.username)).post("/league/join/")
    assert sent.url == "/signup/?next=/league/"


@pytest.mark.sqlite
def test_a_group_plays_two_rivals_at_a_time_to_its_end():
    people = ana, *_others = drawn(4)
    group = ok(ana.get(f"tournaments/{mine(ana)['group']['tournament']}/"))
    terms = [group[name] for name in ("format", "at_once", "turn_seconds", "rated", "organiser")]
    assert terms == ["league", 6, 86400, True, ""]
    assert [len(tables_of(each)) for each in people] == [2] * 4
    assert "Your group of 4 has started" in my_games(ana)
    assert refusal(ana.post("league/join/")) == (409, "tournament_started")
    assert refusal(ana.post("league/leave/")) == (409, "tournament_started")
    assert refusal(ana.post(f"tournaments/{group['id']}/cancel/")) == (403, "forbidden")
    while any(map(tables_of, people)):
        for player in people[:0:-1]:
            for game in tables_of(player):
                Match.resume(game.id).resign(player)
        run_jobs()
        assert max(len(tables_of(each)) for each in people) <= 2
    assert [mine(each)["group"]["rank"] for each in people] == [1, 2, 3, 4]
    assert RatingChange.objects.count() == 12
    assert "you finished in place 1 of 4" in my_games(ana)
    assert "Enter the next league" in browser_of(ana.user).get(f"/tournaments/{group['id']}/").text
    assert ok(ana.post("league/join/"))["waiting"]


def test_groups_are_on_no_public_list_and_count_against_no_cap(monkeypatch, settings):
    ana, _luis = drawn(2)
    group = Tournament.objects.get()
    assert person().read_all("tournaments/") == person().read_all("games/") == []
    assert "Manage" not in browser_of().get(group.link).text
    settings.THROTTLE = True
    monkeypatch.setattr(entering, "MOST_ENTERED", 1)
    cup = ok(ana.post("tournaments/", {"name": "Fiestas", "format": "swiss"}), 201)
    ok(ana.post(f"tournaments/{cup['id']}/join/"))


def test_groups_go_by_rating_and_honour_blocks(no_tables):
    people = entrants(8)
    for points, each in zip(range(5000, 0, -100), people[:0:-1], strict=False):
        rating = new_rating(each.user.pk, ALL_TIME)
        rating.points = points
        rating.save()
    Block.objects.create(user=people[4].user, target=people[7].user)
    monday_comes()
    run_jobs()
    assert groups() == {ids([people[3], *people[5:]]), ids([*people[:3], people[4]])}


def test_a_step_costs_the_same_however_many_wait_and_the_last_groups_are_even(no_tables):
    users = [User.objects.create(username=f"jugador{number}") for number in range(49)]
    Application.objects.bulk_create(Application(user=user, rating=0) for user in users)
    counts = []
    for _ in range(9):
        with CaptureQueriesContext(connection) as queries:
            assert draw.step()
        counts.append(len(queries))
    assert len(set(counts)) == 1
    assert sorted(map(len, groups())) == [5] * 5 + [6] * 4


def test_a_lone_entrant_is_told_and_waits_on():
    [ana] = drawn(1)
    assert told(ana) == ["league_postponed"]
    assert "There was no group for you" in my_games(ana)
    [luis] = drawn(1)
    assert groups() == {ids([ana, luis])}


def test_the_suspended_and_closed_drop_out_and_a_vacation_waits(no_tables):
    ana, luis, suspended, closed, away = entrants(5)
    User.objects.filter(pk=suspended.user.pk).update(is_active=False)
    assert closed.post("me/deletion/", {"password": PASSWORD}).status_code == 204
    assert Application.objects.count() == 4
    now = timezone.now()
    Vacation.objects.create(user=away.user, starts_at=now, ends_at=now + timedelta(days=3))
    monday_comes()
    run_jobs()
    assert groups() == {ids([ana, luis])}
    assert [each.pk for each in Application.objects.all()] == [away.user.pk]


def test_a_draw_killed_before_the_tables_open_is_finished_by_the_tournaments_job(monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(running, "advance", lambda tournament: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            drawn(2)
    Wakeup.objects.update(due_at=timezone.now())
    run_jobs()
    assert (Tournament.objects.count(), Game.objects.count()) == (1, 6)


@pytest.mark.django_db(transaction=True)
def test_two_draws_at_once_give_everyone_one_group(no_tables):
    people = entrants(13)
    monday_comes()
    at_once(lambda _: (run_jobs(), connection.close()), range(2))
    assert sorted(Entrant.objects.values_list("user", flat=True)) == sorted(ids(people))
    assert sorted(map(len, groups())) == [4, 4, 5]


def test_two_forfeits_withdraw_a_player_who_is_told():
    people = ana, *_others = drawn(4)
    first, second = tables_of(ana)
    forfeit(first, ana, people)
    run_jobs()
    assert not mine(ana)["group"]["withdrawn"]
    forfeit(second, ana, people)
    run_jobs()
    assert [mine(each)["group"]["withdrawn"] for each in people] == [True] + [False] * 3
    assert (told(ana), tables_of(ana)) == (["league_withdrawn"], [])
    assert "losing two games on time" in my_games(ana)
    assert ok(ana.post("league/join/"))["waiting"]


def test_a_group_in_which_nobody_plays_ends_by_itself():
    people = drawn(3)
    for game in Game.objects.filter(part_of=None):
        while not Game.objects.get(pk=game.pk).is_over:
            with locked_table(game.id) as table:
                moves.time_out(table)
    run_jobs()
    assert [told(each) for each in people] == [["league_withdrawn"]] * 3
    assert Tournament.objects.get().is_over
