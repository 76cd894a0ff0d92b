"""A call with several faults gets the first of them. Each step here mends one."""

from games.api.play import MOVES
from tests.support import rigging
from tests.support.callers import Caller, ok, person, refusal
from tests.support.games import DRAW, Match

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
