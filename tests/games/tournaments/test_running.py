"""A tournament runs itself, whatever happens to its players."""

from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.auth import access
from accounts.services import closing, guests
from games.clocks import deadlines
from games.engine.standings import MOST_SEATS
from games.models import Game, Seat
from games.tournaments import changes, tables
from tests.games.tournaments.helpers import Cup, told
from tests.support.accounts import browser_of
from tests.support.callers import ok, person, refusal

pytestmark = pytest.mark.django_db


def in_minutes(minutes):
    return (timezone.now() + timedelta(minutes=minutes)).isoformat()


@pytest.mark.sqlite
def test_a_knock_out_of_seven_from_creation_to_champion():
    cup = Cup(players=7, preset="corta").start()
    first = cup.rows("pairings")
    assert [(len(one["players"]), bool(one["game"])) for one in first] == [(2, True)] * 3 + [
        (1, False)
    ]
    for name in first[0]["players"]:
        notice = cup.players[name].read_all("notifications/")[0]
        assert notice["url"].endswith(f"/games/{first[0]['game']}/")
    assert cup.match(first[0]).view()["rules"]["hands"] == 3

    ended = cup.play_out()
    assert (ended["status"], ended["round"]) == ("finished", 3)
    ranks = cup.ranks()
    assert [rank for _, rank, _ in ranks] == [1, 2, 3, 3, 5, 5, 5]
    champion, second = (cup.players[name] for name, _, _ in ranks[:2])
    assert champion.username == first[0]["players"][0]
    assert (told(champion), told(second)) == (["won"], ["over"])
    for player, wins in ((champion, [cup.id]), (second, [])):
        won = second.read_all(f"tournaments/?won_by={player.username}")
        assert [one["id"] for one in won] == wins


def test_every_table_has_the_same_rules_and_a_short_one_is_worth_as_much():
    cup = Cup("swiss", MOST_SEATS + 1, seats=MOST_SEATS, rounds=1).start()
    rules = [cup.match(table).view()["rules"] for table in cup.open_tables()]
    assert rules == [cup.read()["rules"]] * 2
    cup.play_out()
    assert [points for _, _, points in cup.ranks()[:2]] == [MOST_SEATS - 1] * 2


@pytest.mark.sqlite
def test_a_rated_knock_out_at_tables_of_eight_keeps_its_two_decks_to_the_final():
    cup = Cup(players=MOST_SEATS + 1, seats=MOST_SEATS, preset="corta", rated=True).start()
    assert "Short game</a>" in browser_of().get(cup.page).text
    assert cup.play_out()["status"] == "finished"
    views = [cup.match(table).view() for table in cup.rows("pairings")]
    tables = [(len(view["players"]), view["rules"]["decks"], view["rated"]) for view in views]
    assert tables == [(5, 2, True), (4, 2, True), (5, 2, True)]
    assert [rank for _, rank, _ in cup.ranks()] == [1, 2, 3, 4, 5, 6, 7, 7, 9]


def test_a_league_by_correspondence_runs_several_tables_at_once(monkeypatch):
    monkeypatch.setattr(tables, "TABLES_AT_ONCE", 2)
    cup = Cup("league", 5).start()
    busy = Counter(name for table in cup.open_tables() for name in table["players"])
    assert max(busy.values()) == 2
    assert cup.play_out()["status"] == "finished"
    assert sum(points for _, _, points in cup.ranks()) == Game.objects.count() == 10


@pytest.mark.sqlite
def test_a_live_league_plays_a_round_at_a_time_with_a_break_between():
    cup = Cup("league", 4, turn_seconds=30).start()
    for number in (1, 2, 3):
        assert [table["round"] for table in cup.open_tables()] == [number] * 2
        assert cup.play_out()["round"] == min(number + 1, 3)
        cup.let_pass(seconds=21)
    assert cup.read()["status"] == "finished"


def test_it_reminds_and_starts_at_its_time_or_is_cancelled_for_want_of_players():
    cup, lonely = (Cup(players=count, starts_at=in_minutes(60)) for count in (2, 1))
    cup.let_pass(minutes=50)
    cup.enter(late := person())
    assert [told(player) for player in cup.players.values()] == [["soon"], ["soon"], []]
    cup.let_pass(minutes=11)
    assert (cup.read()["status"], len(cup.open_tables())) == ("playing", 1)
    assert late.username in [name for name, _, _ in cup.ranks()]
    changes.wake(lonely.id)
    lonely.let_pass(minutes=61)
    assert lonely.read()["status"] == "cancelled"


def test_one_that_is_never_started_ends_too():
    forgotten, orphan = Cup(players=2), Cup(players=2)
    access.suspend(orphan.organiser.user)
    forgotten.let_pass(days=91)
    assert forgotten.read()["status"] == "cancelled"
    assert [told(player) for player in orphan.players.values()] == [["cancelled"]] * 2


WAYS_TO_GO = {
    "leaves": lambda cup, player: ok(player.post(f"{cup.path}leave/")),
    "is removed": lambda cup, player: cup.remove(player.username),
    "is suspended": lambda cup, player: access.suspend(player.user),
    "closes their account": lambda cup, player: closing.close_account(player.user),
}


@pytest.mark.parametrize("goes", WAYS_TO_GO)
@pytest.mark.sqlite
def test_whoever_goes_is_placed_last_and_the_rest_play(goes):
    cup = Cup("swiss", 3, seats=3, rounds=2).start()
    [table] = cup.open_tables()
    match = cup.match(table)
    WAYS_TO_GO[goes](cup, match.players[0])
    cup.catch_up()
    match.resign(match.players[2])
    first, second = cup.rows("pairings")
    assert first["places"] == [3, 1, 2]
    assert sorted(second["players"]) == sorted(table["players"][1:])
    assert cup.play_out()["status"] == "finished"


def test_a_league_gives_walkovers_and_a_lone_survivor_wins():
    cup = Cup("league", 4, turn_seconds=30).start()
    survivor, *others = cup.players.values()
    for player in others:
        ok(player.post(f"{cup.path}leave/"))
    assert cup.read()["status"] == "finished"
    assert cup.ranks()[0] == (survivor.username, 1, 3)


@pytest.mark.parametrize("kind", ["league", "swiss", "knockout"])
@pytest.mark.sqlite
def test_with_nobody_left_it_is_cancelled(kind):
    cup = Cup(kind, 2).start()
    for player in cup.players.values():
        ok(player.post(f"{cup.path}leave/"))
    assert cup.read()["status"] == "cancelled"


def test_a_table_at_which_nobody_shows_up_sends_nobody_on():
    cup = Cup(players=4).start()
    played, deserted = cup.open_tables()
    cup.play(played)
    for _ in range(4):
        cup.match(deserted).let_pass(days=1, seconds=1)
        deadlines.sweep()
    assert [one["result"] for one in cup.rows("pairings")] == ["played", "cancelled"]
    assert cup.read()["status"] == "finished"
    assert cup.ranks()[0] == (played["players"][0], 1, 1)


def test_a_block_stalls_nothing_and_keeps_the_chat_closed():
    cup = Cup("league", 2)
    one, other = cup.players.values()
    ok(one.put(f"players/{other.username}/block/"), 204)
    [table] = cup.start().open_tables()
    assert refusal(other.post(f"games/{table['game']}/chat/", {"text": "Hola"})) == (403, "blocked")
    assert cup.play_out()["status"] == "finished"


def test_joint_winners_play_one_more_hand():
    cup = Cup(players=3, seats=3).start()
    [final] = cup.open_tables()
    cup.play(final)
    Seat.objects.filter(game=final["game"], number=1).update(place=1)
    [play_off] = cup.open_tables()
    assert (play_off["round"], play_off["play_off"]) == (1, 1)
    assert sorted(play_off["players"]) == sorted(final["players"][:2])
    assert cup.match(play_off).view()["rules"]["hands"] == 1
    cup.play_out()
    assert [row[1:] for row in cup.ranks()] == [(1, 1.5), (2, 1.5), (3, 0)]
    assert cup.ranks()[0][0] == play_off["players"][0]


@pytest.mark.parametrize("allowed", [False, True])
def test_a_vacation_stops_its_clocks_only_if_the_organiser_allowed_it(allowed):
    cup = Cup(players=2, allow_vacation=allowed).start()
    match = cup.match(cup.open_tables()[0])
    ok(match.on_turn.put("me/vacation/", {"days": 2}))
    left = match.table.game.deadline - timezone.now()
    assert round(left / timedelta(days=1)) == (3 if allowed else 1)


@pytest.mark.usefixtures("any_order_of_receivers")
def test_an_account_takes_over_its_guests_entry():
    guest, account = person(is_guest=True), person()
    cup = Cup(players=[guest, person()]).start()
    both = Cup(players=[guest, account])
    guests.adopt(guest.user, account.user)
    cup.players[account.username] = account
    assert account.username in cup.open_tables()[0]["players"]
    assert cup.play_out()["status"] == "finished"
    assert [name for name, _, _ in both.ranks()] == [account.username]


def test_a_second_look_changes_nothing():
    cup = Cup("swiss", 5).start()
    before = cup.read(), cup.rows("pairings")
    changes.wake(cup.id)
    assert (cup.read(), cup.rows("pairings")) == before


def test_a_live_table_waits_for_a_rated_game_that_a_walkover_left_running():
    cup = Cup("league", 4, turn_seconds=30, rated=True).start()
    ruled, other = cup.open_tables()
    ok(cup.rule(ruled, [1, 2]))
    cup.play(other)
    cup.catch_up()
    cup.let_pass(seconds=21)
    assert (cup.read()["round"], cup.open_tables()) == (2, [])
    cup.play(ruled)
    assert [table["round"] for table in cup.open_tables()] == [2, 2]
