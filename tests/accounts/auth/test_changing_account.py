"""A mail's link, opened in a browser that is signed in as a relative."""

import re

import pytest

from tests.accounts.notifications.support import reader, tell
from tests.support.accounts import browser_of, link_in, sent_mail
from tests.support.callers import PASSWORD, ok, person
from tests.support.games import Match
from tests.support.receivers import PushDevice, Receiver

pytestmark = pytest.mark.django_db


def mailed_link(caller, game, settings):
    settings.MAIL_DELAY_SECONDS = 0
    tell(caller, game=game)
    [mail] = [mail for mail in sent_mail() if mail.to == [caller.address]]
    return re.search(r"/games/\S+", mail.body)[0]


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_relative_at_the_same_table_is_not_shown_their_own_cards(settings, is_guest):
    ana, son = reader(), person(is_guest=is_guest)
    match, browser = Match(ana, son, private=True), browser_of(son.user)
    link, table = mailed_link(ana, match.id, settings), f"/games/{match.id}/"
    assert browser_of(ana.user).get(link).url == table
    offer = browser.get(link).url
    assert f'href="{table}">Go on as {son.username}' in browser.get(offer).text
    browser.post(offer, {"login": ana.username, "password": "wrong"})
    assert browser.get("/api/v1/me/").json()["username"] == son.username
    page = browser.post(offer, {"login": ana.username, "password": PASSWORD, "resign": "on"})
    assert page.url == table
    assert browser.get("/api/v1/me/").json()["username"] == ana.username


def test_the_offer_does_not_tell_a_private_game_from_an_unknown_one():
    browser = browser_of(person().user)
    for game in (Match(private=True).id, "AAAAAAAA"):
        offer = f"/login/other/?next=/games/{game}/"
        assert browser.get(f"/games/{game}/?mine=0123abcd").url == offer
        page = browser.get(f"/games/{game}/")
        assert (page.status_code, "Change account" in page.text) == (404, True)


def test_an_unmarked_link_to_others_public_game_makes_the_offer_too():
    table = f"/games/{Match().id}/"
    assert browser_of(person().user).get(f"{table}?mine").url == f"/login/other/?next={table}"


def test_the_relatives_pushes_to_this_phone_stop(settings):
    ana, son = person(), person()
    browser = browser_of(son.user)
    with Receiver() as service:
        settings.ALLOWED_HOOKS = [service.origin]
        phone = PushDevice(service.origin).subscription
        ok(browser.post("/api/v1/push/subscriptions/", phone, "application/json"), 201)
    browser.post("/login/other/", {"login": ana.username, "password": PASSWORD})
    assert son.read_all("push/subscriptions/") == []


def test_a_reset_link_leads_nowhere_off_the_site():
    ana = reader()
    browser_of().post("/account/password/reset/?next=//elsewhere.example/", {"email": ana.address})
    assert "elsewhere" not in link_in(sent_mail()[-1].body)
