import re
from datetime import timedelta

import pytest
from django.db import connections
from django.db.models import Q
from django.utils import timezone

from accounts.models import Sanction
from games.models import Game
from tests.games.pages.support import FORM, visitor
from tests.games.social.helpers import challenge, ids, names
from tests.support.accounts import browser_of
from tests.support.callers import ok, person, refusal
from tests.support.server import at_once


def press(caller, pace="live", **body):
    return ok(caller.post("quick-match/", {"pace": pace, **body}))


def open_table(caller, **terms):
    return ok(caller.post("games/", {"seats": 2, "turn_seconds": 60, **terms}), 201)["id"]


def test_the_first_waits_and_the_second_sits_with_them(ana, inigo):
    live, slow = press(ana), press(ana, "Correspondence")
    assert (live["status"], live["turn_seconds"], slow["turn_seconds"]) == ("open", 60, 86400)
    assert press(ana)["id"] == live["id"]
    started = press(inigo)
    assert (started["id"], names(started)) == (live["id"], ["Ana", "Íñigo"])
    assert press(inigo)["id"] == press(ana)["id"] == live["id"]
    Game.objects.update(started_at=timezone.now() - timedelta(minutes=1))
    assert press(inigo)["id"] != live["id"]


def test_people_who_press_twice_at_the_same_instant_end_up_in_pairs(transactional_db):
    def press_in_a_thread(player):
        try:
            return press(player)["id"]
        finally:
            connections.close_all()

    for _ in range(3):
        players = [person() for _ in range(4)]
        games = at_once(press_in_a_thread, players * 2)
        assert games[:4] == games[4:]
        assert len(set(games)) == 2
        assert ids(players[0], "games/?status=open") == []


@pytest.mark.parametrize(
    "terms",
    [
        {"private": True},
        {"seats": 3},
        {"rules": {"limit": 50}},
        {"turn_seconds": 10},
        {"turn_seconds": 86400},
        {"on_timeout": "forfeit"},
    ],
)
def test_a_table_with_surprises_does_not_fit(ana, inigo, terms):
    open_table(inigo, **terms)
    assert names(press(ana)) == ["Ana"]


def test_never_with_someone_blocked_nor_in_a_kept_seat(ana, inigo, stranger):
    open_table(inigo)
    ok(inigo.put("players/Ana/block/"), 204)
    challenge(stranger, person(), turn_seconds=60)
    challenge(stranger, ana, turn_seconds=60)
    assert names(press(ana)) == ["Ana"]


def test_guests_sit_only_at_unrated_tables(ana, inigo):
    rated, guest = open_table(inigo, rated=True), person(is_guest=True)
    assert (press(guest)["status"], press(guest)["rated"]) == ("open", False)
    asked = guest.post("quick-match/", {"pace": "live", "rated": True})
    assert refusal(asked) == (403, "account_needed")
    assert press(ana, rated=True)["id"] == rated


def test_the_short_game_and_the_whole_one_are_matched_apart(ana, inigo):
    short, whole = press(ana, preset="corta"), press(inigo)
    assert (short["rules"]["hands"], whole["rules"]["hands"]) == (3, None)
    assert press(person(), preset="corta")["id"] == short["id"]
    assert press(person())["id"] == whole["id"]
    odd = ana.post("quick-match/", {"pace": "live", "preset": "mine"})
    assert refusal(odd) == (400, "invalid")


def test_the_waiting_room_names_those_whom_quick_match_could_give_me(ana, inigo, stranger):
    slow, blocked = press(inigo, "correspondence"), press(stranger, preset="corta")
    ok(stranger.put("players/Ana/block/"), 204)
    odd, mine = open_table(person(), seats=3), press(ana)
    page = browser_of(ana.user).get(f"/games/{mine['id']}/").text
    offered = [f'id="sit-{each}"' in page for each in (slow["id"], blocked["id"], odd, mine["id"])]
    assert offered == [True, False, False, False]
    assert 'id="meanwhile"' not in browser_of(inigo.user).get(f"/games/{mine['id']}/").text


def press_on_the_page(caller, **answers):
    sent = visitor(caller).post("/games/new/", FORM | answers)
    return Game.objects.get(pk=sent.url.split("/")[2])


@pytest.mark.sqlite
@pytest.mark.parametrize("opens", [True, False])
@pytest.mark.parametrize("other", ["member", "guest", "banned", "friendly", "api", "willing api"])
def test_on_the_pages_it_is_rated_if_both_can_and_will(ana, other, opens):
    rival = person(is_guest=other == "guest")
    if other == "banned":
        Sanction.objects.create(user=rival.user, kind="rated", in_force=True)

    def rival_presses():
        if "api" in other:
            asked = {"rated_if_possible": True} if other == "willing api" else {}
            return press(rival, "correspondence", at_once=6, **asked)
        return press_on_the_page(rival, at_once=6, friendly="on" if other == "friendly" else "")

    presses = [rival_presses, lambda: press_on_the_page(ana, at_once=6)]
    for each in presses if opens else reversed(presses):
        each()
    rated = other in ("member", "willing api")
    assert list(Game.objects.values_list("status", "rated")) == [("playing", rated)] * 6


def test_saying_otherwise_is_remembered_and_changes_the_table_at_which_i_wait(ana, inigo):
    mine = press_on_the_page(ana)
    assert "Rated between accounts" in visitor(inigo).get(mine.get_absolute_url()).text
    assert press_on_the_page(ana, friendly="on") == mine
    assert re.search(r'name="friendly"[^>]* checked', visitor(ana).get("/games/new/").text)
    assert not press_on_the_page(inigo).rated
    theirs = press_on_the_page(person())
    visitor(ana).post(f"/games/{theirs.id}/sit/")
    assert not Game.objects.filter(Q(rated=True) | Q(status="open")).exists()


@pytest.mark.parametrize("at_once", ["", 6])
def test_any_preset_waits_apart_and_is_offered_to_the_others(ana, inigo, stranger, at_once):
    conga = {"rules-choice": "rioplatense", "at_once": at_once}
    theirs, mine = press_on_the_page(inigo, **conga), press_on_the_page(ana, at_once=at_once)
    assert (theirs.origin, theirs.preset, mine.status) == ("quick_match", "rioplatense", "open")
    assert f'id="sit-{theirs.id}"' in visitor(ana).get(mine.get_absolute_url()).text
    assert press_on_the_page(stranger, **conga) == theirs
    visitor(inigo).post(f"/games/{mine.id}/sit/")
    assert ok(ana.get(f"games/{mine.id}/"))["rated"]


def sit_at_an_evening_table(host, rival):
    tomorrow = timezone.now() + timedelta(days=1)
    game = press_on_the_page(host, starts_at=f"{tomorrow:%Y-%m-%dT%H:%M}")
    visitor(rival).post(f"/games/{game.id}/sit/")
    return game


@pytest.mark.sqlite
def test_an_evening_table_is_open_to_guests_again_when_its_member_leaves(ana, inigo):
    game = sit_at_an_evening_table(ana, inigo)
    visitor(inigo).post(f"/games/{game.id}/leave/")
    visitor(person(is_guest=True)).post(f"/games/{game.id}/sit/")
    assert game.seats.count() == 2
    assert not ok(ana.post(f"games/{game.id}/start/"))["rated"]


@pytest.mark.sqlite
@pytest.mark.parametrize("banned", [False, True])
def test_an_evening_table_is_rated_if_both_still_may_be_at_its_time(ana, inigo, banned):
    game = sit_at_an_evening_table(ana, inigo)
    assert refusal(ana.post(f"games/{game.id}/start/")) == (409, "cannot_start")
    Sanction.objects.create(user=inigo.user, kind="rated", in_force=banned)
    Game.objects.update(starts_at=timezone.now())
    assert ok(ana.post(f"games/{game.id}/start/"))["rated"] is not banned
