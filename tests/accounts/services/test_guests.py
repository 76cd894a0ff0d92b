from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from accounts.models import User
from accounts.names import validate_name
from accounts.services import guests
from accounts.services.jobs import close_forgotten_guests
from tests.support.accounts import ask_for_token, browser_of, link_in, new_guest, sent_mail
from tests.support.callers import PASSWORD, ok, person, refusal
from tests.support.games import Match

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("any_order_of_receivers")]


def account_of(caller):
    return User.objects.named(caller.username).get()


def bot_game(caller):
    return ok(caller.post("games/", {"seats": 2, "bots": ["easy"]}), 201)["id"]


def test_the_longest_guest_name_is_a_valid_name():
    longest = [max(words, key=len) for words in (guests.ANIMALS, guests.TRAITS)]
    validate_name("".join(longest) + "9" * guests.MOST_DIGITS)
    assert account_of(new_guest()).is_guest


def test_signing_up_keeps_the_guests_account_and_game():
    guest = new_guest()
    game, browser = bot_game(guest), browser_of(account_of(guest))
    assert browser.get("/account/tokens/").url == "/signup/?next=/account/tokens/"
    browser.post("/signup/", {"username": "ana", "password": PASSWORD})
    view = browser.get(f"/api/v1/games/{game}/").json()
    assert view["players"][view["you"]["seat"]]["username"] == "ana"
    assert User.objects.get().is_guest is False


def test_a_guest_upgrades_through_the_api_once():
    guest = new_guest()
    body = {"username": guest.username, "password": PASSWORD}
    assert ok(guest.post("me/upgrade/", body))["is_guest"] is False
    assert refusal(guest.post("me/upgrade/", body)) == (409, "not_a_guest")
    ok(ask_for_token(guest.username), 201)


def test_signing_in_brings_the_guests_game_and_the_blocks_against_them():
    guest, ana, luis = new_guest(), person("ana"), person()
    game, account = bot_game(guest), account_of(guest)
    ok(luis.put(f"players/{guest.username}/block/"), 204)
    browser = browser_of(account)
    assert browser.get("/login/").status_code == 200
    browser.post("/login/", {"login": "ana", "password": PASSWORD})
    assert browser.get("/api/v1/me/").json()["username"] == "ana"
    view = ok(ana.get(f"games/{game}/"))
    assert (view["status"], bool(view["you"])) == ("playing", True)
    assert [row["username"] for row in luis.read_all("me/blocked/")] == ["ana"]
    assert User.objects.get(pk=account.pk).closed_at


def test_only_a_guests_token_can_be_taken_over():
    ana, luis, guest = person(), person(), new_guest()
    assert refusal(ask_for_token(ana.username, guest_token=luis.token)) == (400, "invalid")
    ok(ask_for_token(ana.username, guest_token=guest.token), 201)
    assert [caller.get("me/").status_code for caller in (luis, guest)] == [200, 401]


def test_a_mailed_link_does_not_sign_a_guest_out():
    browser = browser_of(account_of(new_guest()))
    ok(person().put("me/email/", {"email": "ana@example.com", "password": PASSWORD}))
    browser.get(link_in(sent_mail()[0].body))
    assert browser.get("/api/v1/me/").json()["is_guest"]


def test_only_guests_unseen_for_a_year_are_closed():
    forgotten, by_api, by_page, member = new_guest(), new_guest(), new_guest(), person()
    User.objects.update(last_seen_at=timezone.now() - timedelta(days=366))
    ok(by_api.get("me/"))
    browser_of(account_of(by_page)).get("/account/")
    close_forgotten_guests.run()
    callers = (forgotten, by_api, by_page, member)
    assert [caller.get("me/").status_code for caller in callers] == [401, 200, 200, 200]


def test_a_visitor_becomes_one_guest_in_their_own_language(rf):
    request = rf.post("/", headers={"Accept-Language": "en"})
    request.session, request.user = SessionStore(), AnonymousUser()
    guest = guests.sign_in_as_guest(request)
    assert (guest.is_guest, guest.language, guest.has_usable_password()) == (True, "en", False)
    assert get_user(request) == guests.sign_in_as_guest(request) == guest


def test_a_guest_token_resigns_no_game_unless_the_caller_allows_it():
    ana, guest = person(), new_guest()
    match = Match(ana, guest)
    assert refusal(ask_for_token(ana.username, guest_token=guest.token)) == (409, "would_resign")
    assert match.view(guest)["status"] == "playing"
    ok(ask_for_token(ana.username, guest_token=guest.token, resign=True), 201)
    assert match.view(ana)["status"] != "playing"
