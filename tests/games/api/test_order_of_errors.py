"""A call with several faults gets the first of them. Each step here mends one."""

import re

import pytest

from accounts.auth import rates
from accounts.notifications import endpoints
from games.api.play import MOVES
from games.lobby.creation import MOST_OPEN_TABLES, open_table
from games.lobby.terms import Terms
from games.social.challenges import CHALLENGES
from tests.chinchon_site.openapi.contract import operations
from tests.games.clubs.helpers import Group
from tests.games.scorepad.helpers import Keeper
from tests.games.tournaments.helpers import Cup
from tests.support import rigging
from tests.support.accounts import ask_for_token
from tests.support.callers import Caller, ok, person, refusal
from tests.support.games import DRAW, Match
from tests.support.moderation import new_moderator

KEY = {"Idempotency-Key": "k"}
HAND = "1o 3c 5e 7b 10o 11c 12e"


def test_a_move(db, settings):
    public, private = Match(), Match(private=True)
    stranger, mover, waiter = person(), public.on_turn, public.off_turn
    rigging.give(public, public.view()["turn"], HAND)
    stale = {"type": "close", "card": "1o", "version": 999}
    ok(waiter.post("games/", {"seats": 2}, headers=KEY), 201)

    def refused(player, body, match=public, **options):
        return refusal(match.move(player, body, **options))

    assert refusal(Caller().post("games/no-such-game/moves/", b"{")) == (401, "not_authenticated")
    assert refused(Caller(), b"{", private) == (401, "not_authenticated")
    assert refused(stranger, b"{", private) == (404, "not_found")
    assert refused(stranger, b"{") == (403, "not_a_player")
    assert refused(waiter, {"type": "fly", "version": 999}, headers=KEY) == (400, "invalid")
    assert refused(waiter, stale, headers=KEY) == (422, "idempotency_mismatch")
    assert refused(waiter, stale) == (409, "stale_version")
    assert refused(waiter, stale | {"version": None}) == (409, "not_your_turn")
    assert refused(mover, {"type": "close", "card": "2b"}) == (409, "wrong_phase")
    drawn = ok(public.move(mover, DRAW, headers=KEY), 201)["you"]["drawn"]
    missing = "2b" if drawn != "2b" else "2o"
    assert refused(mover, {"type": "close", "card": missing}) == (422, "card_not_in_hand")
    assert refused(mover, {"type": "close", "card": "1o"}) == (422, "too_early_to_close")
    public.resign(waiter)
    assert refused(mover, stale) == (409, "game_not_playing")
    assert ok(public.move(mover, DRAW, headers=KEY), 201)["status"] == "finished"

    settings.THROTTLE = True
    for _ in range(MOVES.count):
        MOVES.spend("127.0.0.1")
    assert refused(Caller(), b"{", private) == (429, "throttled")
    assert refused(Caller("chn_wrong"), b"{", private) == (429, "throttled")


def test_joining(db):
    private, stranger = Match(private=True), person()
    invite = {"invite": private.invite}

    def refused(player, body):
        return refusal(player.post(f"{private.path}join/", body))

    assert refused(Caller(), b"{") == (401, "not_authenticated")
    for body in (b"{", {"invite": "wrong", "nonce": []}, {"invite": []}, {}):
        assert refused(stranger, body) == (404, "not_found")
    assert refused(stranger, invite | {"nonce": []}) == (400, "invalid")
    assert refused(private.players[0], invite) == (409, "already_seated")
    assert refused(stranger, invite) == (409, "table_full")


def test_orders(db):
    match, stale = Match(allow_orders=False), {"hand_number": 9}
    player, orders = match.players[0], f"{match.path}orders/"
    assert refusal(person().put(orders, {})) == (403, "not_a_player")
    assert refusal(player.put(orders, {})) == (400, "invalid")
    assert refusal(player.put(orders, stale)) == (409, "orders_not_allowed")
    match.resign(player)
    assert refusal(player.put(orders, stale)) == (409, "game_not_playing")


def test_reading(db):
    match = Match(private=True)
    for path in (f"{match.path}events/?after=x", f"{match.path}record/"):
        assert refusal(person().get(path)) == (404, "not_found")
    assert refusal(match.players[0].get(f"{match.path}record/")) == (409, "game_not_finished")
    assert refusal(Caller().get("notifications/?after=x")) == (401, "not_authenticated")


def test_listing_the_games_that_wait_for_me(db):
    assert refusal(Caller().get("games/?my_turn=True&status=x")) == (401, "not_authenticated")
    assert refusal(Caller().get("games/?my_turn=false&status=x")) == (400, "invalid")
    assert refusal(person().get("games/?my_turn=true&status=x")) == (400, "invalid")


@pytest.mark.parametrize("path", ["games/", "challenges/"])
def test_opening_a_table(db, settings, path):
    settings.THROTTLE = True
    ana, body = person(), {"seats": 2, "username": person().username}
    faulty = [b"{", body | {"seats": 9}, body | {"seats": 3, "private": True, "rated": True}]

    def refused(body):
        return refusal(ana.post(path, body, headers=KEY))

    game = ok(ana.post(path, body, headers=KEY), 201)["id"]
    assert {refused(each) for each in faulty} == {(400, "invalid")}
    assert refused(body | {"seats": 3}) == (422, "idempotency_mismatch")

    for _ in range(MOST_OPEN_TABLES - 1):
        open_table(ana.user, Terms())
    assert {refused(each) for each in [*faulty, body | {"seats": 3}]} == {(429, "throttled")}
    assert ok(ana.post(path, body, headers=KEY), 201)["id"] == game
    # A game against bots starts at once, so the cap is not among its faults.
    against_bots = {"seats": 2, "bots": ["easy"]}
    assert refusal(ana.post("games/", against_bots | {"rated": True})) == (400, "invalid")
    ok(ana.post("games/", against_bots), 201)


@pytest.mark.parametrize(
    ("method", "path", "code"),
    [
        ("POST", "challenges/{}/accept/", "not_challenged"),
        ("PUT", "games/{}/chat/seen/", "not_a_player"),
        ("POST", "games/{}/chat/1/report/", "not_a_player"),
    ],
)
def test_a_stranger_with_a_bad_body(db, method, path, code):
    def refused(match):
        return refusal(person().request(method, path.format(match.id), b"{"))

    assert refused(Match(private=True)) == (404, "not_found")
    assert refused(Match()) == (403, code)


@pytest.mark.parametrize("path", ["contests/", "tournaments/"])
def test_a_club_that_is_not_mine_outranks_a_bad_body(db, path):
    ana, faulty = person(), {"rules": {"no_such_rule": 1}}
    club = Group(ana).id
    for caller in (person(), person(is_guest=True)):
        for club_id in (club, "missing", "x" * 40):
            assert refusal(caller.post(path, faulty | {"club": club_id})) == (404, "not_found")
    for body in (faulty | {"club": club}, {"club": [club]}, {"club": "\0"}, b"{"):
        assert refusal(ana.post(path, body)) == (400, "invalid")


def test_a_missing_entrant_table_or_hand_outranks_a_bad_body(db):
    cup, keeper = Cup(in_person=True, entrants=["Ana", "Luis"]).start(), Keeper()
    entrant, table = cup.rows("standings")[0]["entrant"], cup.open_tables()[0]["id"]
    hand = keeper.write([0, 5, 7])["hands"][0]["id"]
    for method, path, known in [
        ("PATCH", cup.path + "entrants/{}/", entrant),
        ("PUT", cup.path + "pairings/{}/places/", table),
        ("PUT", keeper.path + "hands/{}/", hand),
    ]:
        answers = [cup.organiser.request(method, path.format(pk), b"{") for pk in (10**9, known)]
        assert [*map(refusal, answers)] == [(404, "not_found"), (400, "invalid")], path


def test_credentials(db):
    assert refusal(ask_for_token(person().username, "no", scopes=[])) == (401, "bad_credentials")
    assert refusal(ask_for_token(person().username, scopes=[])) == (400, "invalid")
    assert refusal(person(is_guest=True).put("me/password/", {})) == (403, "guest_account")


@pytest.mark.parametrize(
    ("rate", "method", "path"),
    [
        (rates.SIGN_IN, "POST", "tokens/"),
        (rates.PASSWORD_RESETS, "POST", "password-resets/"),
        (rates.PASSWORD_CHECKS, "PUT", "me/password/"),
        (rates.PASSWORD_CHECKS, "PUT", "me/email/"),
        (rates.PASSWORD_CHECKS, "POST", "me/deletion/"),
        (rates.MAIL_FROM_ONE_ACCOUNT, "PUT", "me/email/"),
        (rates.MAIL_FROM_ONE_ACCOUNT, "POST", "me/email/link/"),
        (rates.RELATIONS, "PUT", "players/nobody/follow/"),
        (rates.RELATIONS, "PUT", "players/nobody/block/"),
        (rates.RELATIONS, "PUT", "players/nobody/mute/"),
        (rates.REPORTS, "POST", "players/nobody/report/"),
        (rates.REPORTS, "POST", "games/AAAAAAAA/chat/1/report/"),
        (CHALLENGES, "POST", "challenges/"),
        (endpoints.ADDITIONS, "POST", "webhooks/"),
        (endpoints.ADDITIONS, "POST", "push/subscriptions/"),
        (endpoints.TESTS, "POST", "webhooks/1/test/"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_rate_that_is_used_up_comes_before_any_other_fault(db, settings, rate, method, path):
    settings.THROTTLE = True
    ana = person()
    assert ana.request(method, path, b"{").status_code in (400, 404, 409)
    for _ in range(rate.count):
        rate.spend(ana.user.pk)
        rate.spend("127.0.0.1")
    assert refusal(ana.request(method, path, b"{")) == (429, "throttled")


def test_on_every_route_a_missing_token_outranks_a_malformed_id(db):
    ana, tried = new_moderator(), 0
    for method, path, operation in operations():
        if path.startswith("/api/") and "{" in path:
            address = re.sub(r"{\w+}", "bad", path.removeprefix("/api/v1/"))
            expected = 404 if {} in operation["security"] else 401
            assert Caller().request(method, address).status_code == expected, (method, path)
            assert refusal(ana.request(method, address)) == (404, "not_found"), (method, path)
            tried += 1
    assert tried > 40
