from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from accounts.services import guests
from games.clocks import deadlines, uptime
from games.models import Game, Reservation
from games.play.tables import Table
from tests.games.social.helpers import challenge, ids, names, standing_notices, status
from tests.support.accounts import browser_of
from tests.support.callers import PASSWORD, ok, person, refusal


@pytest.mark.parametrize("typed", ["Íñigo", " íÑIGO ", "@íñigo"])
def test_a_challenge_by_name_is_accepted_with_a_nonce(ana, inigo, typed):
    body = {"username": typed, "rated": True, "turn_seconds": 60, "nonce": "a"}
    offer = ok(ana.post("challenges/", body), 201)
    game = offer["id"]
    assert (offer["status"], offer["reserved_for"]) == ("open", ["Íñigo"])
    assert standing_notices(inigo, game) == ["challenge"]
    [listed] = inigo.read_all("challenges/")
    assert (listed["id"], listed["kind"], listed["challenger"]) == (game, "challenge", "Ana")

    view = ok(inigo.post(f"challenges/{game}/accept/", {"nonce": "b"}))
    assert (view["status"], view["rated"], view["reserved_for"]) == ("playing", True, [])
    assert [seat.nonce for seat in Table.load(game).seats] == ["a", "b"]
    assert "challenge" not in standing_notices(inigo, game)
    assert ids(ana, "challenges/") == []
    assert refusal(inigo.post(f"challenges/{game}/decline/")) == (409, "already_seated")


def test_nobody_else_takes_the_kept_seat(ana, inigo, stranger):
    game = challenge(ana, inigo)
    assert refusal(stranger.post(f"games/{game}/join/")) == (409, "seat_reserved")
    assert refusal(ana.post(f"games/{game}/bots/", {"bots": ["easy"]})) == (409, "seat_reserved")
    for answer in ("accept", "decline"):
        assert refusal(stranger.post(f"challenges/{game}/{answer}/")) == (403, "not_challenged")
    assert ids(stranger, "games/?status=open") == []
    assert ok(inigo.post(f"games/{game}/join/"))["status"] == "playing"


def test_the_further_seats_of_a_challenge_are_for_anyone(ana, inigo, stranger):
    game = challenge(ana, inigo, seats=3)
    ok(stranger.post(f"games/{game}/join/"))
    assert refusal(person().post(f"games/{game}/join/")) == (409, "seat_reserved")
    assert ok(stranger.post(f"games/{game}/leave/"))["status"] == "open"
    assert names(ok(inigo.post(f"challenges/{game}/accept/"))) == ["Ana", "Íñigo"]
    assert standing_notices(inigo, game) == []
    assert ids(stranger, "games/?status=open") == [game]


def test_a_private_challenge_shows_only_to_its_two_people(ana, inigo, stranger):
    game = challenge(ana, inigo, private=True)
    assert "invite" not in ok(inigo.get(f"games/{game}/"))
    assert refusal(stranger.get(f"games/{game}/")) == (404, "not_found")
    assert refusal(stranger.post(f"challenges/{game}/decline/")) == (404, "not_found")
    assert ok(inigo.post(f"challenges/{game}/accept/"))["status"] == "playing"


def test_declining_closes_the_table_and_tells_the_challenger(ana, inigo):
    game = challenge(ana, inigo)
    assert ok(inigo.post(f"challenges/{game}/decline/"))["status"] == "cancelled"
    assert standing_notices(ana, game) == ["challenge_declined"]
    assert standing_notices(inigo, game) == []
    assert refusal(inigo.post(f"challenges/{game}/accept/")) == (409, "game_not_playing")


def expire(game):
    Game.objects.filter(pk=game).update(expires_at=timezone.now() - timedelta(minutes=1))
    uptime.beat(starting=True)
    deadlines.sweep()


def cancel_as_operator(game):
    operator = browser_of(User.objects.create_superuser("operator"))
    operator.post("/admin/games/game/", {"action": "cancel", "_selected_action": game})


ENDINGS = {
    "operator cancels": lambda host, rival, game: cancel_as_operator(game),
    "withdrawn": lambda host, rival, game: ok(host.post(f"games/{game}/leave/")),
    "expired": lambda host, rival, game: expire(game),
    "host blocks": lambda host, rival, game: ok(host.put(f"players/{rival.username}/block/"), 204),
    "rival blocks": lambda host, rival, game: ok(rival.put(f"players/{host.username}/block/"), 204),
    "host closes": lambda host, rival, game: ok(
        host.post("me/deletion/", {"password": PASSWORD}), 204
    ),
    "rival closes": lambda host, rival, game: ok(
        rival.post("me/deletion/", {"password": PASSWORD}), 204
    ),
}


# What the host, the rival and a third player at the table are told.
TOLD = {
    "withdrawn": [[], ["challenge_withdrawn"], ["table_closed"]],
    "expired": [["table_expired"], [], ["table_expired"]],
    "operator cancels": [["table_closed"], ["challenge_withdrawn"], ["table_closed"]],
    "host blocks": [[], ["challenge_withdrawn"], ["table_closed"]],
    "rival blocks": [["table_closed"], [], ["table_closed"]],
    "host closes": [[], ["challenge_withdrawn"], ["table_closed"]],
    "rival closes": [["table_closed"], [], ["table_closed"]],
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_however_a_challenge_ends_the_others_hear_of_it(ana, inigo, stranger, ending):
    game, unrelated = challenge(ana, inigo, seats=3), challenge(stranger, person())
    ok(stranger.post(f"games/{game}/join/"))
    ENDINGS[ending](ana, inigo, game)
    assert (status(stranger, game), status(stranger, unrelated)) == ("cancelled", "open")
    assert [standing_notices(each, game) for each in (ana, inigo, stranger)] == TOLD[ending]
    assert Reservation.objects.filter(game=game).exists() != ending.endswith("closes")


def test_what_cannot_be_challenged_is_refused_and_opens_nothing(ana, inigo):
    guest = person(is_guest=True)
    ok(inigo.put("players/Ana/block/"), 204)
    for body, expected in [
        ({"username": "nobody"}, (400, "invalid")),
        ({"username": "ana"}, (400, "invalid")),
        ({"username": "Íñigo"}, (403, "blocked")),
        ({"username": guest.username, "rated": True}, (403, "account_needed")),
        ({"username": guest.username, "bots": ["easy"]}, (400, "invalid")),
    ]:
        assert refusal(ana.post("challenges/", body)) == expected
    assert refusal(inigo.post("challenges/", {"username": "Ana"})) == (403, "blocked")
    assert not Game.objects.exists()


def test_nobody_is_pestered(ana, inigo, stranger, settings):
    settings.THROTTLE = True
    for _ in range(4):
        ok(inigo.post(f"challenges/{challenge(ana, inigo)}/accept/"))
    for _ in range(3):
        game = challenge(ana, inigo)
        again = ana.post("challenges/", {"username": "Íñigo"})
        assert refusal(again) == (409, "already_challenged")
        ok(ana.post(f"games/{game}/leave/"))
    assert refusal(ana.post("challenges/", {"username": "Íñigo"})) == (429, "throttled")
    challenge(ana, stranger)
    Game.objects.update(created_at=timezone.now() - timedelta(hours=25))
    challenge(ana, inigo)


def test_a_repeat_with_its_key_is_one_challenge(ana, inigo):
    key = {"Idempotency-Key": "k"}
    answers = [ok(ana.post("challenges/", {"username": "Íñigo"}, headers=key), 201) for _ in "12"]
    assert [answer["id"] for answer in answers] == ids(inigo, "challenges/") * 2


def test_a_guest_who_signs_in_keeps_challenges_but_none_against_themselves(ana, inigo, stranger):
    guest = person(is_guest=True)
    kept = {challenge(guest, inigo), challenge(stranger, guest)}
    own = [challenge(guest, ana), challenge(ana, guest)]
    guests.adopt(guest.user, ana.user)
    assert set(ids(ana, "challenges/")) == kept
    assert [status(ana, game) for game in own] == ["cancelled", "cancelled"]
    exported = ok(ana.get("me/export/"))["challenges"]
    assert {(row["by"], row["to"]) for row in exported} == {
        ("Ana", "Íñigo"),
        (stranger.username, "Ana"),
    }
