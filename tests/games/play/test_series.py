"""Several hands at once: each is an ordinary game, and together they give one result."""

import hashlib
from dataclasses import replace

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.contrib import admin
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.auth import access
from accounts.services import closing, guests, relations
from games.clocks import deadlines
from games.clubs.tables import open_for
from games.engine.rules import PRESETS
from games.lobby import creation, seating
from games.lobby.terms import Terms
from games.models import Game, Seat
from games.play import moves, work
from games.play.signals import game_cancelled, game_finished
from games.play.tables import locked_table
from games.play.view import game_view
from games.rankings.models import Rating, RatingChange
from games.review.jobs import judge_precision, review_games
from tests.support import rigging
from tests.support.callers import Caller, ok, person, refusal
from tests.support.games import DRAW, Match
from tests.support.sockets import by_token, deliver_messages, opened

pytestmark = pytest.mark.django_db


@pytest.fixture
def endings():
    """The signals that announce an end, as (game id, status, places)."""
    heard = []

    def note(table, **kwargs):
        heard.append((table.game.id, table.game.status, [seat.place for seat in table.seats]))

    for signal in (game_finished, game_cancelled):
        signal.connect(note)
    yield heard
    for signal in (game_finished, game_cancelled):
        signal.disconnect(note)


def trio(**terms):
    return Match(person(), person(), person(), **terms)


def series_of(match):
    return match.view()["series"]


def statuses(match):
    return [hand.view()["status"] for hand in match.hands]


def told(player, kind):
    return [row["game"] for row in player.read_all("notifications/") if row["type"] == kind]


def listed(status):
    return {game["id"] for game in Caller().read_all(f"games/?status={status}")}


def miss_a_turn(hand):
    hand.let_pass(days=1, seconds=1)
    deadlines.sweep()


def end_with(hand, points):
    """Plays a hand out, and then writes in the points that the test needs."""
    hand.play_to_the_end()
    state = hand.table.state
    rigging.store(hand, replace(state, standings=replace(state.standings, totals=points)))


def ratings():
    return list(Rating.objects.order_by("user", "period").values_list("games", "mu", "sigma"))


def test_an_ordinary_game_has_no_series(match):
    assert (match.view()["at_once"], match.view()["series"]) == (None, None)


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"at_once": 1}, "at_once"),
        ({"at_once": 9}, "at_once"),
        ({"at_once": 2, "turn_seconds": 3599}, "at_once"),
        ({"at_once": 2, "bots": ["easy"]}, "bots"),
        ({"at_once": 2, "rated": True, "rules": {"limit": 70}}, "rated"),
    ],
)
def test_terms_that_a_series_cannot_have(terms, field):
    assert list(ok(person().post("games/", {"seats": 2} | terms), 400)["errors"]) == [field]


def test_no_bot_can_be_seated_later():
    match = Match(person(), seats=2, at_once=2)
    assert (
        "bots" in ok(match.players[0].post(f"{match.path}bots/", {"bots": ["easy"]}), 400)["errors"]
    )


def test_every_seed_is_fixed_at_the_opening_and_each_nonce_serves_every_hand():
    ana, luis = person(), person()
    match = Match(ana, seats=2, at_once=3, nonce="a")
    promised = series_of(match)
    assert (promised["status"], promised["games"]) == ("open", [match.id])
    assert len(set(promised["seed_hashes"])) == 3

    joined = ok(luis.post(f"{match.path}join/", {"nonce": "b"}))
    assert len(joined["series"]["games"]) == 3
    match.resign(ana)
    records = [ok(ana.get(f"{hand.path}record/")) for hand in match.hands]
    shown = [hashlib.sha256(bytes.fromhex(record["seed"])).hexdigest() for record in records]
    assert shown == promised["seed_hashes"] == series_of(match)["seed_hashes"]
    assert [record["nonces"] for record in records] == [["a", "b"]] * 3


def test_hands_are_played_under_a_contests_rules_and_the_series_keeps_the_chosen_ones():
    match = Match(at_once=2, preset="rioplatense", rules={"win_at": -50}, title="Martes")
    chosen = replace(PRESETS["rioplatense"], win_at=-50)
    played = replace(chosen, hands=1, limit=500, win_at=None, chinchon=-50, reentries=0)
    for hand in match.hands:
        assert hand.view()["rules"] == played.to_dict()
        assert series_of(hand)["rules"] == chosen.to_dict()
        assert Terms.of(hand.table) == Terms(rules=chosen, bots=[], at_once=2, title="Martes")


def test_a_table_that_starts_short_of_players_deals_every_hand_to_those_seated():
    match = Match(person(), person(), seats=5, at_once=2)
    ok(match.players[0].post(f"{match.path}start/"))
    for hand in match.hands:
        view = hand.view()
        assert (view["seats"], view["rules"]["decks"], view["stock"]) == (2, 1, 25)
        assert view["series"]["rules"] == PRESETS["tradicional"].to_dict()


def test_a_failure_while_the_hands_are_opened_leaves_the_table_as_it_was(monkeypatch):
    match, create_game = Match(person(), seats=2, at_once=4), creation.create_game

    def fail_at_the_third(*args, series_position, **kwargs):
        if series_position == 2:
            raise ZeroDivisionError
        return create_game(*args, series_position=series_position, **kwargs)

    monkeypatch.setattr(creation, "create_game", fail_at_the_third)
    with pytest.raises(ZeroDivisionError):
        seating.join(person().user, match.id)
    assert list(Game.objects.values_list("status", flat=True)) == ["open"]


def test_a_program_that_knows_nothing_of_series_plays_one_to_its_end(endings):
    match = Match(at_once=3, rated=True)
    ana, luis = match.players
    assert told(ana, "table_full") == [match.id]
    assert sorted(told(ana, "your_turn") + told(luis, "your_turn")) == sorted(
        series_of(match)["games"]
    )
    while waiting := [each for p in match.players for each in p.read_all("games/?my_turn=true")]:
        assert endings == []
        Match.resume(waiting[0]["id"], ana, luis).play_to_the_end()

    series, views = series_of(match), [hand.view() for hand in match.hands]
    totals = [sum(view["players"][seat]["total"] for view in views) for seat in (0, 1)]
    places = [1 + (totals[1 - seat] < totals[seat]) for seat in (0, 1)]
    assert (series["status"], series["totals"], series["places"]) == ("finished", totals, places)
    assert all(view["series"] == series for view in views)
    assert [(seat.total, seat.place) for seat in match.table.seats] == [
        *zip(totals, places, strict=True)
    ]
    assert endings == [(match.id, "finished", places)]
    assert told(ana, "game_over") == told(luis, "game_over") == [match.id]

    profile = ok(ana.get(f"players/{ana.user.username}/"))
    assert (profile["games"], profile["statistics"]["games"]) == (1, 1)
    assert (profile["statistics"]["hands"], profile["statistics"]["wins"]) == (3, places[0] == 1)
    rated = ratings()
    call_command("recompute_ratings")
    assert (ratings(), RatingChange.objects.count()) == (rated, 2)


def test_the_first_hand_can_end_while_the_series_goes_on(endings):
    match = Match(at_once=2)
    ana = match.players[0]
    view = match.play_to_the_end()

    assert (view["status"], view["series"]["status"], endings) == ("finished", "playing", [])
    assert view["ended_at"]
    assert view["winners"]
    assert view["series"]["places"] == [None, None]
    assert view["series"]["totals"] == [player["total"] for player in view["players"]]
    assert ok(ana.get(f"{match.path}record/"))["seed"] == view["seed"]
    assert refusal(match.move(ana, DRAW)) == (409, "game_not_playing")
    assert [listed("finished"), listed("playing")] == [{hand.id} for hand in match.hands]
    assert refusal(ana.post(f"{match.path}rematch/")) == (409, "game_not_finished")


def test_a_hand_read_just_before_the_end_gives_no_result_without_its_points():
    match = Match(at_once=2)
    match.play_to_the_end()
    read_earlier = match.hands[1].table
    match.hands[1].play_to_the_end()

    series = game_view(read_earlier, None)["series"]
    assert (series["status"], series["winners"], series["ended_at"]) == ("playing", [], None)


def test_equal_sums_share_a_place():
    match = trio(at_once=3)
    first, second, last = match.hands
    end_with(first, (0, 10, 30))
    end_with(second, (10, 0, 30))
    last.resign(match.players[2])
    state = last.table.state
    rigging.store(
        last,
        replace(state, turns_left=1, standings=replace(state.standings, void_hands_in_a_row=2)),
    )
    last.pass_turn()

    assert (series_of(match)["places"], series_of(match)["winners"]) == ([1, 1, 3], [0, 1])


@pytest.mark.sqlite
def test_leavers_leave_every_hand_and_are_placed_last_in_the_order_in_which_they_left(endings):
    match = trio(at_once=3)
    end_with(match, (-10, 20, 50))
    answer = match.resign(match.players[0])  # In a hand that has ended.

    assert answer["series"]["left"] == [0]
    assert [hand.view()["players"][0]["out"] for hand in match.hands] == [False, True, True]
    assert refusal(match.move(match.players[0], {"type": "resign"})) == (409, "not_your_turn")
    answer = match.hands[2].resign(match.players[1])
    assert (answer["series"]["status"], answer["series"]["places"]) == ("finished", [3, 2, 1])
    assert [seat.left for seat in match.table.seats] == [True, True, False]
    assert endings == [(match.id, "finished", [3, 2, 1])]
    assert refusal(match.move(match.players[2], {"type": "resign"})) == (409, "game_not_playing")


def test_each_hand_counts_its_own_missed_turns_and_a_forfeit_loses_them_all():
    match = Match(at_once=3)
    _first, second, third = match.hands
    late = second.table.state.turn
    rigging.bar_closing(second)
    for _ in range(2):
        miss_a_turn(second)
        second.pass_turn()
    assert [hand.table.seats[late].missed for hand in match.hands] == [0, 2, 0]
    assert third.hours_left == 24

    miss_a_turn(second)
    assert statuses(match) == ["finished"] * 3
    assert series_of(match)["winners"] == [1 - late]


@pytest.mark.parametrize("after_a_showdown", [False, True])
def test_leaving_is_early_only_before_the_first_showdown_of_the_series(after_a_showdown):
    match = trio(at_once=3, rated=True)
    if after_a_showdown:
        match.hands[2].play_to_the_end()
    match.resign(match.players[0])
    for hand in match.hands:
        hand.play_to_the_end()

    verdict = RatingChange.objects.get(user=match.players[0].user).verdict
    assert verdict == ("counted" if after_a_showdown else "left_early")


@pytest.mark.parametrize("cancelled", [0, 1])
def test_cancelling_any_hand_cancels_the_unfinished_ones_and_the_series(endings, cancelled):
    match = Match(at_once=3, rated=True)
    match.play_to_the_end()
    with locked_table(match.hands[cancelled].id) as table:
        moves.cancel(table, "operator")

    assert statuses(match) == ["finished", "cancelled", "cancelled"]
    assert listed("finished") == {match.id}
    assert listed("cancelled") == {hand.id for hand in match.hands[1:]}
    assert endings == [(match.id, "cancelled", [None, None])]
    assert told(match.players[0], "game_over") == [match.id]
    assert not RatingChange.objects.exists()


def test_a_hand_that_everybody_abandons_cancels_the_series():
    match = Match(at_once=2)
    second = match.hands[1]
    rigging.bar_closing(second)
    for _ in range(4):
        miss_a_turn(second)

    assert (statuses(match), series_of(match)["status"]) == (["cancelled"] * 2, "cancelled")
    ana = match.players[0]
    assert ok(ana.get(f"players/{ana.user.username}/"))["statistics"]["completion"] == 0


def test_an_open_table_that_closes_says_so_once(endings):
    match = Match(person(), seats=2, at_once=2)
    view = ok(match.players[0].post(f"{match.path}leave/"))
    assert (view["series"]["status"], endings) == ("cancelled", [(match.id, "cancelled", [])])


def ready_to_close(hand):
    """Returns the seat on turn, which can now close for 4 points."""
    hand.pass_turn()
    hand.pass_turn()
    ok(hand.move(hand.on_turn, DRAW), 201)
    rigging.about_to_close(hand, (0, 0))
    return hand.table.state.turn


def warnings(hand):
    legal = hand.view(hand.on_turn)["legal_moves"]
    return {move.get("warning") for move in legal if move["type"] == "close"}


@pytest.mark.parametrize(
    ("lead", "warning"), [(30, None), (0, "behind"), (-90, "loses"), (-600, "loses")]
)
@pytest.mark.sqlite
def test_only_the_last_hand_warns_and_by_the_totals_of_the_series(lead, warning):
    match = Match(at_once=2)
    last = match.hands[1]
    seat = ready_to_close(last)
    assert warnings(last) == {None}

    end_with(match, tuple(40 - lead * (each == seat) for each in (0, 1)))
    assert warnings(last) == {warning}
    ok(last.on_turn.put(f"{last.path}orders/", {"hand_number": 1}))
    assert series_of(match)["status"] == ("playing" if warning else "finished")


def test_whoever_may_see_a_private_table_may_see_its_hands():
    ana, luis, member, stranger = (person() for _ in range(4))
    club = ok(ana.post("clubs/", {"name": "La peña"}), 201)
    for each in (luis, member):
        ok(each.post(f"clubs/{club['id']}/join/", {"invite": club["invite"]}))

    terms = Terms(at_once=2, private=True)
    match = Match.resume(open_for(club["id"], ana.user, terms, "", "").game.id, ana, luis)
    ok(luis.post(f"{match.path}join/"))

    for hand in match.hands:
        seen = [each.get(hand.path).status_code for each in (luis, member, stranger, Caller())]
        assert seen == [200, 200, 404, 404]


def test_a_vacation_stops_the_clock_of_every_hand():
    ana, luis = person(), person()
    ok(ana.put("me/vacation/", {"days": 3}))
    match = Match(ana, luis, at_once=3)
    ok(luis.put("me/vacation/", {"days": 3}))
    assert [hand["deadline"] for hand in series_of(match)["hands"]] == [None] * 3

    for player in match.players:
        player.delete("me/vacation/")
    assert [hand.hours_left for hand in match.hands] == [24] * 3


def test_a_block_does_not_end_a_series_under_way():
    match = Match(at_once=2)
    relations.block(*(player.user for player in match.players))
    assert statuses(match) == ["playing"] * 2


def test_a_suspended_player_loses_the_series_on_the_clock():
    match = Match(at_once=2, on_timeout="forfeit")
    second = match.hands[1]
    seat = second.table.state.turn
    access.suspend(match.players[seat].user)
    miss_a_turn(second)
    assert [each.place for each in match.table.seats] == [1 + (each == seat) for each in (0, 1)]


def test_closing_an_account_leaves_the_series_and_erases_its_title():
    match = trio(at_once=3, title="De Ana")
    match.play_to_the_end()
    leaver, *match.players = match.players
    closing.close_account(leaver.user)

    assert (series_of(match)["left"], series_of(match)["status"]) == ([0], "playing")
    assert {hand.view()["title"] for hand in match.hands} == {""}


def test_a_guest_who_signs_in_keeps_every_hand():
    guest, account = person(is_guest=True), person()
    match = Match(guest, person(), at_once=4)
    match.play_to_the_end()
    match.hands[1].play_to_the_end()
    guests.adopt(guest.user, account.user)

    match.players = account, match.players[1]
    assert [hand.view()["you"]["seat"] for hand in match.hands] == [0] * 4
    for hand in match.hands:
        hand.play_to_the_end()
    assert told(account, "game_over") == [match.id]


def test_a_first_hand_can_be_reviewed_while_the_series_goes_on():
    match = Match(at_once=2)
    ana, ended_at = match.players[0], match.play_to_the_end()["ended_at"]
    ok(ana.post(f"{match.path}review/"), 202)
    review_games.run()
    judge_precision.run()

    ok(ana.get(f"{match.path}precision/"))
    [judged] = ok(ana.get("me/precision/"))["games"]
    assert judged["at"][:19] == ended_at[:19]
    assert refusal(ana.post(f"{match.hands[1].path}review/")) == (409, "game_not_finished")


@async_to_sync
async def last_view_heard(hand, action, monkeypatch):
    deliver_messages(monkeypatch)
    async with opened(hand.path, "view=1", **by_token(hand.players[0])) as link:
        await sync_to_async(action)()
        return [each for each in await link.hear_all() if each["type"] == "view"][-1]["view"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("followed", [0, 1])
def test_a_change_in_one_hand_reaches_a_socket_that_follows_another(monkeypatch, followed):
    hands = Match(at_once=2).hands
    here, there = hands[followed], hands[1 - followed]
    for action in (there.pass_turn, there.play_to_the_end, lambda: there.resign(there.players[1])):
        assert last_view_heard(here, action, monkeypatch) == here.view()
    assert series_of(here)["status"] == "finished"


def test_a_list_of_series_takes_no_more_queries_than_one(django_assert_num_queries):
    Match(at_once=2)
    with CaptureQueriesContext(connection) as one:
        ok(Caller().get("games/"))
    count = len(one)
    Match(at_once=3)
    with django_assert_num_queries(count):
        assert len(ok(Caller().get("games/"))["results"]) == 5


def test_opening_a_series_is_charged_for_every_hand(monkeypatch):
    spent = []
    monkeypatch.setattr(
        type(work.WORK), "spend_by", lambda rate, user, cost=1: spent.append((rate, cost))
    )
    Match()
    Match(at_once=6)
    ordinary, series = (cost for rate, cost in spent if rate is work.WORK)
    assert series == 6 * ordinary


def test_an_operator_cancels_it_from_an_ended_hand_whose_missed_turns_do_not_count(rf):
    match = Match(at_once=2)
    ended = match.hands[1]
    ended.play_to_the_end()
    Seat.objects.filter(game=ended.id).update(missed=2)
    admin.site.get_model_admin(Game).cancel(rf.post("/"), Game.objects.filter(pk=ended.id))
    assert series_of(match)["status"] == "cancelled"
    assert [seat.missed for seat in Seat.objects.filter(game=match.id)] == [0, 0]
