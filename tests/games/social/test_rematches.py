from tests.games.social.helpers import finished, names, standing_notices, status
from tests.support.callers import PASSWORD, Caller, ok, refusal
from tests.support.games import Match

TERMS = ("seats", "rules", "turn_seconds", "on_timeout", "allow_orders", "rated", "private")


def test_a_rematch_has_the_same_terms_and_people_and_a_new_seed(ana, inigo):
    terms = {"rules": {"limit": 50}, "turn_seconds": 45, "on_timeout": "forfeit", "private": True}
    match = finished(ana, inigo, bots=["easy"], allow_orders=False, **terms)
    path, old = f"{match.path}rematch/", match.view()
    assert ok(ana.get(path)) == {"game": None, "declined_by": None}
    offer = ok(inigo.post(path))
    assert ok(inigo.post(path))["id"] == offer["id"]
    assert ok(ana.get(path))["game"]["reserved_for"] == ["Ana"]
    assert standing_notices(ana, offer["id"]) == ["rematch"]

    new = ok(ana.post(path))
    assert (new["id"], new["status"]) == (offer["id"], "playing")
    assert [new[term] for term in TERMS] == [old[term] for term in TERMS]
    assert sorted(names(new)) == sorted(names(old))
    assert new["seed_hash"] != old["seed_hash"]
    assert "rematch" not in standing_notices(ana, new["id"])
    assert refusal(Caller().get(path)) == (404, "not_found")


def test_against_bots_it_starts_at_once_and_only_once(ana):
    path = f"{finished(ana, bots=['easy']).path}rematch/"
    first, second = ok(ana.post(path)), ok(ana.post(path))
    assert (first["status"], second["id"]) == ("playing", first["id"])
    assert names(first) == ["Ana", "bot:easy"]


def test_a_public_rematch_can_be_watched_but_not_joined(ana, inigo, stranger):
    path = f"{finished(ana, inigo, rated=True).path}rematch/"
    game = ok(ana.post(path))["id"]
    seen = ok(Caller().get(path))["game"]
    assert (seen["id"], seen["rated"], seen["you"]) == (game, True, None)
    assert refusal(stranger.post(f"games/{game}/join/")) == (409, "seat_reserved")
    assert refusal(stranger.post(path)) == (403, "not_a_player")


def test_it_is_off_when_one_declines_or_leaves_and_can_be_offered_again(ana, inigo, stranger):
    path = f"{finished(ana, inigo, stranger).path}rematch/"
    first = ok(ana.post(path))["id"]
    ok(inigo.post(path))
    ok(stranger.post(f"challenges/{first}/decline/"))
    assert ok(inigo.get(path))["declined_by"] == stranger.username
    assert standing_notices(inigo, first) == ["challenge_declined"]

    second = ok(stranger.post(path))["id"]
    assert second != first
    ok(inigo.post(path))
    ok(inigo.post(f"games/{second}/leave/"))
    assert status(ana, second) == "cancelled"
    told = [standing_notices(each, second) for each in (stranger, inigo, ana)]
    assert told == [["table_closed"], [], ["challenge_withdrawn"]]


def test_whoever_has_yet_to_answer_hears_that_another_declined(ana, inigo, stranger):
    game = ok(ana.post(f"{finished(ana, inigo, stranger).path}rematch/"))["id"]
    ok(stranger.post(f"challenges/{game}/decline/"))
    told = [standing_notices(each, game) for each in (ana, inigo, stranger)]
    assert told == [["challenge_declined"], ["challenge_withdrawn"], []]


def test_a_block_between_any_two_calls_it_off(ana, inigo, stranger):
    path = f"{finished(ana, inigo, stranger).path}rematch/"
    game = ok(ana.post(path))["id"]
    ok(stranger.put("players/Íñigo/block/"), 204)
    assert status(ana, game) == "cancelled"
    assert refusal(ana.post(path)) == (403, "blocked")


def test_there_is_none_before_the_end_or_with_a_closed_account(ana, inigo):
    path = f"{Match(ana, inigo).path}rematch/"
    assert refusal(ana.post(path)) == (409, "game_not_finished")
    ok(inigo.post("me/deletion/", {"password": PASSWORD}), 204)
    assert refusal(ana.post(path)) == (409, "player_gone")
