"""The list of friends, and playing one of them again."""

import re
from datetime import timedelta

import pytest
from django.db import connections
from django.utils import timezone

from accounts.models import User
from accounts.services.closing import close_account
from chinchon_site.core import paging
from games.models import Game
from tests.games.pages.support import FORM, visitor
from tests.games.rankings.helpers import rated_game
from tests.games.social.helpers import finished, names
from tests.support.callers import ok, person, refusal
from tests.support.games import Match
from tests.support.server import at_once


def friends(caller):
    return {row["username"]: row for row in caller.read_all("me/friends/")}


def again(caller, friend):
    return ok(caller.post(f"players/{friend.username}/play-again/"))


def everyone_left():
    User.objects.update(last_seen_at=timezone.now() - timedelta(minutes=10))


def test_friends_are_those_whom_i_have_played_or_follow(ana, inigo, stranger, monkeypatch):
    followed, blocker, suspended, deleted = others = [person() for _ in range(4)]
    ok(ana.put(f"players/{followed.username}/follow/"), 204)
    for other in others[1:]:
        finished(ana, other)
    finished(ana, inigo), finished(inigo, ana), finished(ana, inigo, at_once=3)
    Match(ana, stranger, seats=3)
    ok(blocker.put("players/Ana/block/"), 204)
    User.objects.filter(pk=suspended.user.pk).update(is_active=False)
    close_account(deleted.user)
    monkeypatch.setattr(paging, "PAGE_SIZE", 1)
    mine = friends(ana)
    assert list(mine) == [followed.username, "Íñigo"]
    assert mine["Íñigo"]["head_to_head"] == ok(ana.get("players/Íñigo/"))["head_to_head"]
    assert mine["Íñigo"]["head_to_head"] == {"you": 2, "them": 1, "level": 0}
    assert "You trail 1 to 2" in visitor(inigo).get("/friends/").text
    assert friends(followed) == {}


def test_only_those_who_chose_me_are_seen_to_be_here(ana, inigo, stranger):
    idol, follower = person(), person()
    finished(ana, inigo, private=True), finished(ana, stranger), finished(ana, follower)
    ok(ana.put(f"players/{idol.username}/follow/"), 204)
    ok(follower.put("players/Ana/follow/"), 204)

    def here():
        return {name for name, row in friends(ana).items() if row["here"]}

    everyone_left()
    assert here() == set()
    for other in (inigo, stranger, idol, follower):
        visitor(other).get("/")
    assert here() == {"Íñigo", follower.username}
    Match(inigo, stranger, turn_seconds=60), Match(follower, stranger)
    everyone_left()
    assert here() == {"Íñigo"}
    Match(follower, seats=2, bots=["easy"])
    everyone_left()
    assert here() == {"Íñigo", follower.username}


@pytest.mark.parametrize(("turn_seconds", "is_rival_here"), [(60, True), (86400, False)])
def test_a_player_who_resigns_from_a_game_that_goes_on_is_not_here(
    ana, inigo, stranger, turn_seconds, is_rival_here
):
    for friend in (inigo, stranger):
        finished(ana, friend, private=True)
    match = Match(inigo, stranger, bots=["easy"], turn_seconds=turn_seconds)
    assert match.resign(inigo)["status"] == "playing"
    everyone_left()
    here = {name: row["here"] for name, row in friends(ana).items()}
    assert here == {"Íñigo": False, stranger.username: is_rival_here}


def test_a_rematch_with_a_relative_is_two_taps_from_the_home_page(ana, inigo):
    terms = {"private": True, "rated": True, "preset": "rioplatense", "turn_seconds": 300}
    finished(ana, inigo), finished(inigo, ana, **terms)
    browser = visitor(ana)
    assert 'href="/friends/"' in browser.get("/").text
    [button] = re.findall(r'formaction="([^"]+)"', browser.get("/friends/").text)
    first, second = browser.post(button), browser.post(button)
    game = Game.objects.get(status="open")
    assert first.url == second.url == game.get_absolute_url()
    assert {name: getattr(game, name) for name in terms} == terms
    assert again(inigo, ana)["id"] == game.id
    assert names(ok(inigo.post(f"challenges/{game.id}/accept/"))) == ["Ana", "Íñigo"]
    assert browser.post(button).url == first.url


def test_taps_at_the_same_instant_make_one_invitation(transactional_db):
    def tap(pair):
        try:
            return again(*pair)["id"]
        finally:
            connections.close_all()

    pair = person(), person()
    assert len(set(at_once(tap, [pair, pair[::-1]] * 2))) == Game.objects.count() == 1


def test_after_a_larger_table_it_is_a_game_of_two(ana, inigo):
    finished(ana, inigo, seats=5, bots=["easy"] * 3, title="Sunday")
    game = Game.objects.get(pk=again(ana, inigo)["id"])
    assert (game.seat_count, game.preset, game.title) == (2, "tradicional", "")
    assert game.seats.count() == 1


def test_a_refusal_is_told_on_the_page_of_friends(ana, inigo):
    ok(inigo.put("players/Ana/block/"), 204)
    page = visitor(ana).post("/players/Íñigo/play-again/", follow=True)
    assert "You cannot play with this player." in page.text
    assert refusal(ana.post("players/Ana/play-again/"))[1] == "own_account"
    assert not Game.objects.exists()


def test_the_form_invites_the_friend_that_i_pick_or_gives_a_link(ana, inigo):
    finished(ana, inigo)
    browser, form = visitor(ana), FORM | {"company": "friends", "nonce": "n"}
    assert re.findall(r'name="friend" value="(\w*)"', browser.get("/games/new/").text) == [
        "",
        "Íñigo",
    ]
    sent = {browser.post("/games/new/", form | {"friend": "Íñigo"}).url for _ in range(2)}
    [offer] = inigo.read_all("challenges/")
    assert (sent, offer["private"]) == ({f"/games/{offer['id']}/"}, True)
    assert "Send this link" in browser.post("/games/new/", form, follow=True).text
    assert "No player has that name" in browser.post("/games/new/", form | {"friend": "x"}).text


@pytest.mark.parametrize(
    ("page", "action"),
    [
        ("/friends/", "/players/Ana/play-again/"),
        ("/games/challenge/", "/games/challenge/"),
        ("/contests/new/", "/contests/new/"),
    ],
)
def test_a_guest_is_asked_their_name_first(ana, page, action):
    finished(ana, guest := person(is_guest=True))
    browser = visitor(guest)
    assert re.search(r'<input id="nickname"[^>]* required', browser.get(page).text)
    sent = browser.post(action, FORM | {"player": "Ana", "nickname": "Tío Paco"})
    assert (sent.status_code, User.objects.get(pk=guest.user.pk).nickname) == (302, "Tío Paco")
    assert 'id="nickname"' not in browser.get(page).text


def test_the_rankings_among_friends_are_each_callers_own(ana, inigo, stranger):
    rated_game(stranger, person()), rated_game(inigo, ana)

    def ranks(caller, query=""):
        rows = caller.read_all(f"rankings/?among=friends{query}")
        return [(row["rank"], row["name"]) for row in rows]

    assert ranks(ana) == [(1, "Íñigo"), (2, "Ana")]
    assert ranks(ana, "&search=ana") == [(2, "Ana")]
    newcomer = person()
    assert ranks(newcomer) == []
    ok(newcomer.put("players/Ana/follow/"), 204)
    assert ranks(newcomer) == [(1, "Ana")]
    assert stranger.username not in visitor(ana).get("/rankings/?among=friends").text
    assert visitor().get("/api/v1/rankings/?among=friends").status_code == 401
    assert visitor().get("/rankings/?among=friends").status_code == 302


def test_empty_rankings_among_friends_lead_to_our_score(ana):
    page = visitor(ana).get("/rankings/?among=friends").text
    assert 'href="/friends/">See how we stand' in page
    assert "Nobody is ranked yet" not in page
