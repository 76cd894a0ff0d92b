"""Nobody is seated against someone who will not play."""

import pytest
from django.utils import timezone

from accounts.auth import access
from accounts.models import Block, User
from chinchon_site.core.refusals import Refused
from games.lobby.absence import DESERTED_AFTER
from games.lobby.creation import create_game
from games.lobby.terms import Terms
from games.models import Game
from games.play.origins import LOBBY
from tests.games.pages.support import listed, visitor
from tests.games.social.helpers import challenge, finished, ids, names, status
from tests.support.callers import PASSWORD, Caller, ok, person, refusal
from tests.support.games import Match

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


def quick(caller, pace="live"):
    return ok(caller.post("quick-match/", {"pace": pace}))


def suspend(caller):
    access.suspend(caller.user)


def give_up_the_token(guest):
    access.revoke_token(guest.user, guest.user.tokens.get().pk)


def sign_out(guest):
    browser = visitor(guest)
    give_up_the_token(guest)
    assert not User.objects.gone().exists()
    browser.post("/logout/")


@pytest.mark.parametrize("go", [suspend, give_up_the_token, sign_out])
def test_whoever_cannot_come_back_leaves_every_table_and_is_seated_at_none(go):
    gone, ana = person(is_guest=True), person()
    played, shared = finished(ana, gone), Match(ana, gone, seats=3)
    own, offer = quick(gone)["id"], challenge(ana, gone)
    go(gone)
    assert [status(ana, own), status(ana, offer)] == ["cancelled", "cancelled"]
    assert names(shared.view()) == [ana.username]
    assert names(quick(ana)) == [ana.username]
    assert ana.post("challenges/", {"username": gone.username}).status_code in (400, 409)
    assert ok(ana.get(f"{played.path}rematch/"))["impossible"]
    assert refusal(ana.post(f"{played.path}rematch/")) == (409, "player_gone")
    with pytest.raises(Refused, match="player_gone"):
        create_game(Terms(), {ana.user: "", gone.user: ""}, LOBBY)


def test_a_guest_who_signs_out_but_keeps_a_token_still_waits():
    guest = person(is_guest=True)
    waiting = quick(guest)["id"]
    visitor(guest).post("/logout/")
    assert quick(person())["id"] == waiting


def test_someone_suspended_behind_our_back_is_dealt_no_hand():
    gone, ana = person(), person()
    own, shared = quick(gone)["id"], Match(ana, gone, seats=3)
    User.objects.filter(pk=gone.user.pk).update(is_active=False)
    assert quick(ana)["id"] != own
    assert refusal(ana.post(f"games/{own}/join/")) == (409, "player_gone")
    assert refusal(ana.post(f"{shared.path}bots/", {"bots": ["easy"]})) == (409, "player_gone")


def test_a_rematch_is_not_offered_against_a_deleted_account():
    ana, luis = person(), person()
    path = f"{finished(ana, luis).path}rematch/"
    assert "impossible" not in ok(ana.get(path))
    ok(luis.post("me/deletion/", {"password": PASSWORD}), 204)
    assert ok(ana.get(path))["impossible"]


@pytest.mark.parametrize("blocker", [0, 1])
def test_after_a_block_whoever_sat_down_later_leaves(blocker):
    pair = person(), person()
    match = Match(*pair, seats=3)
    ok(pair[blocker].put(f"players/{pair[1 - blocker].username}/block/"), 204)
    assert names(match.view()) == [pair[0].username]
    assert match.notices(pair[1]) == ["table_closed"]


def test_the_server_opens_no_game_across_a_block():
    ana, luis = person().user, person().user
    Block.objects.create(user=luis, target=ana)
    with pytest.raises(Refused, match="blocked"):
        create_game(Terms(), {ana: "", luis: ""}, LOBBY)


def test_quick_match_passes_over_an_absent_host_until_they_press_again():
    host, luis = person(), person()
    waiting = quick(host)["id"]
    Game.objects.update(active_at=timezone.now() - DESERTED_AFTER)
    assert waiting in ids(luis, "games/?status=open")
    own = quick(luis)["id"]
    assert own != waiting
    ok(luis.post(f"games/{own}/leave/"))
    quick(host)
    assert quick(luis)["id"] == waiting


@pytest.mark.parametrize("away", [0, 1])
def test_quick_match_pairs_nobody_on_vacation_and_the_lobby_marks_them(away):
    pair = person(), person()
    waiting = quick(pair[0], "correspondence")["id"]
    assert "On vacation" not in visitor().get("/lobby/").text
    ok(pair[away].put("me/vacation/", {"days": 3}))
    other = quick(pair[1], "correspondence")["id"]
    page = visitor().get("/lobby/")
    assert (listed(page), page.text.count("On vacation")) == ([other, waiting], 1)


@pytest.mark.parametrize("is_program", [False, True])
def test_a_live_game_that_starts_ends_my_other_live_waits(
    is_program, django_capture_on_commit_callbacks
):
    ana, luis = person(is_program=is_program), person()
    live, slow = quick(ana)["id"], quick(ana, "correspondence")["id"]
    with django_capture_on_commit_callbacks(execute=True):
        Match(ana, bots=["easy"], turn_seconds=60)
    assert status(ana, live) == "open"
    with django_capture_on_commit_callbacks(execute=True):
        ok(ana.post(f"challenges/{challenge(luis, ana, turn_seconds=60)}/accept/"))
        # Even in the moment before the wait has ended.
        assert (quick(person())["id"] == live) == is_program
    assert status(ana, live) == ("playing" if is_program else "cancelled")
    assert status(ana, slow) == "open"


def test_an_account_that_only_uses_the_api_leaves_its_live_tables_too(
    django_capture_on_commit_callbacks,
):
    ana = person()
    waiting = Match(ana, seats=2, turn_seconds=60)
    with django_capture_on_commit_callbacks(execute=True):
        Match(ana, person(), turn_seconds=60)
    assert waiting.view(Caller())["status"] == "cancelled"
