"""The account's forms lose nothing, even when they arrive twice."""

from copy import deepcopy

import pytest

from accounts.models import User
from games.models import Game
from tests.support.accounts import browser_of, link_in, sent_mail, verify
from tests.support.callers import PASSWORD, Caller, ok, person
from tests.support.games import Match

pytestmark = pytest.mark.django_db

PAGE = {"csrfmiddlewaretoken": "of one page"}


def post_twice(browser, address, form):
    """The browser never sees the first answer, nor its cookies."""
    cookies = deepcopy(browser.cookies)
    browser.post(address, form | PAGE)
    browser.cookies = cookies
    return browser.post(address, form | PAGE)


def who(browser):
    return browser.get("/api/v1/me/").json().get("username")


def reset_form(browser, caller):
    verify(caller, "ana@example.com")
    ok(Caller().post("password-resets/", {"email": "ana@example.com"}), 202)
    return browser.get(link_in(sent_mail()[-1].body)).url


@pytest.mark.parametrize("as_a_guest", [False, True])
def test_signing_up_twice_ends_signed_in(as_a_guest):
    browser = browser_of(as_a_guest and person(is_guest=True).user)
    answer = post_twice(browser, "/signup/", {"username": "Eva", "password": PASSWORD})
    assert (answer.status_code, who(browser), User.objects.count()) == (302, "Eva", 1)
    assert browser.get("/").text.count("Your account is ready.") == 1


def test_a_taken_name_sent_twice_signs_nobody_in():
    browser = browser_of()
    post_twice(browser, "/signup/", {"username": person().username, "password": "otra clave 9"})
    assert who(browser) is None


def test_resetting_twice_ends_signed_in():
    ana, browser = person(), browser_of()
    address = reset_form(browser, ana)
    answer = post_twice(browser, address, {"new_password": "caballo de copas"})
    assert (answer.status_code, who(browser)) == (302, ana.username)
    stranger = browser_of()
    assert post_twice(stranger, address, {"new_password": "sota de bastos"}).context["token_fail"]
    assert who(stranger) is None


def test_reloading_the_token_page_makes_no_second_token():
    ana = person()
    browser, form = browser_of(ana.user), {"name": "bot", "scopes": ["read"]}
    post_twice(browser, "/account/tokens/", form)
    assert ana.user.tokens.filter(name="bot").count() == 1
    browser.post("/account/tokens/", form | {"csrfmiddlewaretoken": "of another"})
    assert ana.user.tokens.filter(name="bot").count() == 2


def test_only_its_own_button_removes_the_address():
    ana = person()
    verify(ana, "ana@example.com")
    browser, form = browser_of(ana.user), {"email": "", "password": PASSWORD}
    assert list(browser.post("/account/email/", form).context["form"].errors) == ["email"]
    assert ok(ana.get("me/"))["email"] == "ana@example.com"
    browser.post("/account/email/", form | {"remove": ""})
    assert ok(ana.get("me/"))["email"] is None


@pytest.mark.parametrize("by_reset", [False, True])
def test_a_guest_is_asked_before_signing_in_resigns_their_game(by_reset):
    ana, guest = person(), person(is_guest=True)
    match, browser = Match(ana, guest), browser_of(guest.user)
    address = reset_form(browser, ana) if by_reset else "/login/"
    form = {"login": ana.username, "password": PASSWORD, "new_password": PASSWORD}
    assert f"resign as {guest.username}" in browser.post(address, form).text
    assert (who(browser), match.view(ana)["status"]) == (guest.username, "playing")
    browser.post(address, form | {"resign": "on"})
    assert (who(browser), Game.objects.get(pk=match.id).status) == (ana.username, "finished")
