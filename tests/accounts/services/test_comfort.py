"""The settings of the table are kept with the account."""

import re

import pytest

from accounts.services.comfort import DEFAULTS
from tests.support.accounts import ask_for_token, browser_of, exported
from tests.support.callers import PASSWORD, Caller, ok, person, refusal
from tests.support.games import Match

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]

PATH = "me/comfort/"
CHOSEN = {"felt": "blue", "numerals": "plain", "one_row": True}


def test_a_change_leaves_the_other_settings_and_is_exported():
    ana = person()
    assert ok(ana.get(PATH)) == DEFAULTS
    ok(ana.patch(PATH, CHOSEN))
    expected = DEFAULTS | CHOSEN | {"speed": "slow"}
    assert ok(ana.patch(PATH, {"speed": "slow"})) == ok(ana.get(PATH)) == expected
    assert exported(ana)["comfort"] == expected
    ok(ana.post("me/deletion/", {"password": PASSWORD}), 204)
    ana.user.refresh_from_db()
    assert ana.user.comfort == {}


@pytest.mark.parametrize("wrong", [{"felt": "pink"}, {"back": None}, {"sound": "loud"}])
def test_a_wrong_value_is_named_and_changes_nothing(wrong):
    ana = person()
    assert list(ok(ana.patch(PATH, CHOSEN | wrong), 400)["errors"]) == list(wrong)
    assert ok(ana.get(PATH)) == DEFAULTS
    assert refusal(Caller().patch(PATH, CHOSEN)) == (401, "not_authenticated")


def test_a_guest_keeps_them_on_signing_up():
    guest = person(is_guest=True)
    ok(guest.patch(PATH, CHOSEN))
    ok(guest.post("me/upgrade/", {"username": "Eva", "password": PASSWORD}))
    assert ok(guest.get(PATH)) == DEFAULTS | CHOSEN


def test_on_signing_in_a_guests_choices_fill_what_the_account_has_not_chosen():
    guest, ana = person(is_guest=True), person()
    ok(guest.patch(PATH, CHOSEN))
    ok(ana.patch(PATH, {"felt": "green"}))
    ok(ask_for_token(ana.username, guest_token=guest.token), 201)
    assert ok(ana.get(PATH)) == DEFAULTS | CHOSEN | {"felt": "green"}


def test_pages_arrive_with_the_readers_own():
    ana, luis = person(), person()
    ok(ana.patch(PATH, CHOSEN))
    match = Match(ana, luis)
    match.resign(luis)
    for path in (f"/games/{match.id}/", f"/games/{match.id}/replay/", "/rules/"):
        mine, theirs = (browser_of(user).get(path).text for user in (ana.user, None))
        assert re.search(r'<html [^>]*data-felt="blue"[^>]* data-one-row="true"', mine)
        assert re.search(r'<html [^>]*data-felt="green"[^>]* data-one-row="false"', theirs)
    assert set(re.findall(r"#(\w+)-3o", mine)) == {"plain"}
    assert set(re.findall(r"#(\w+)-3o", theirs)) == {"card"}
