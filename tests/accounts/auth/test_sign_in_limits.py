"""Guesses at one password from many addresses are capped, and the owner still gets in."""

import pytest
from django.core.cache import cache
from django.test import Client

from accounts.auth import rates
from tests.support.accounts import browser_of
from tests.support.callers import PASSWORD, person

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]

HOME, ELSEWHERE = "192.0.2.1", "192.0.2.2"
MOST = rates.SIGN_IN_FROM_NEW_ADDRESSES.count


@pytest.fixture(autouse=True)
def _throttled(settings):
    settings.THROTTLE = True


def call(path, address, name="ana", password=PASSWORD):
    body = {"username": name, "password": password}
    answer = Client().post(f"/api/v1/{path}", body, "application/json", REMOTE_ADDR=address)
    return answer.status_code


def sign_in(browser, address, name="ana"):
    body = {"login": name, "password": PASSWORD}
    return browser.post("/login/", body, REMOTE_ADDR=address).status_code


def guess_to_the_limit(name="ana"):
    return [call("tokens/", f"198.51.100.{number}", name, "wrong") for number in range(MOST)]


@pytest.mark.parametrize("name", ["ana", "nobody"])
def test_guesses_are_capped_alike_whether_or_not_the_name_exists(name):
    person("ana")
    assert guess_to_the_limit(name) == [401] * MOST
    assert call("tokens/", ELSEWHERE, name.upper()) == 429
    assert sign_in(browser_of(), ELSEWHERE, name) == 429
    assert call("tokens/", ELSEWHERE, person().username) == 201


@pytest.mark.parametrize("first_call", ["accounts/", "tokens/"])
def test_the_owner_signs_in_from_an_address_that_they_have_used(first_call):
    if first_call == "tokens/":
        person("ana")
    assert call(first_call, HOME) == 201
    guess_to_the_limit()
    assert [call("tokens/", address) for address in (ELSEWHERE, HOME)] == [429, 201]


def test_the_owners_browser_signs_in_from_anywhere_also_after_a_restart():
    browser = browser_of()
    browser.post("/signup/", {"username": "ana", "password": PASSWORD}, REMOTE_ADDR=HOME)
    browser.post("/logout/", REMOTE_ADDR=HOME)
    cache.clear()
    guess_to_the_limit()
    assert sign_in(browser, ELSEWHERE) == 302


def test_being_known_to_one_account_buys_no_guesses_at_another():
    person("ana")
    browser = browser_of()
    assert sign_in(browser, HOME, person().username) == 302
    browser.post("/logout/", REMOTE_ADDR=HOME)
    guess_to_the_limit()
    assert sign_in(browser, HOME) == 429


def test_a_copied_cookie_buys_only_as_many_guesses_again():
    person("ana")
    browser = browser_of()
    sign_in(browser, HOME)
    browser.post("/logout/", REMOTE_ADDR=HOME)
    for number in range(MOST):
        browser.post(
            "/login/", {"login": "ana", "password": "no"}, REMOTE_ADDR=f"203.0.113.{number}"
        )
    assert sign_in(browser, ELSEWHERE) == 429


def test_a_new_password_forgets_where_the_old_one_was_used():
    ana = person("ana")
    assert call("tokens/", HOME) == 201
    ana.put("me/password/", {"password": PASSWORD, "new_password": "caballo de copas"})
    guess_to_the_limit()
    assert call("tokens/", HOME) == 429
    assert call("tokens/", "127.0.0.1", password="caballo de copas") == 201
