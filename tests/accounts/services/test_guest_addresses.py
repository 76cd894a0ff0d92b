"""A guest's address, and the mailed links that lead back to their seat."""

import re
import time
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.auth import rates, tokens
from accounts.models import GuestAddress, PendingMail, User
from accounts.notifications.models import Endpoint
from accounts.services import guest_addresses, guests
from accounts.services.jobs import close_forgotten_guests
from tests.accounts.notifications.support import add_webhook
from tests.support.accounts import (
    ask_for_token,
    browser_of,
    exported,
    link_in,
    new_guest,
    sent_mail,
    verify,
)
from tests.support.callers import PASSWORD, Caller, ok, person, refusal
from tests.support.games import Match
from tests.support.receivers import PushDevice, Receiver

pytestmark = pytest.mark.django_db
ADDRESS = "eva@example.test"


def who(browser):
    return browser.get("/api/v1/me/").json().get("username")


def give(guest, address=ADDRESS):
    ok(guest.put("me/email/", {"email": address}))
    return link_in(sent_mail()[-1].body)


def mailed_code():
    return re.search(r"^\d{6}$", sent_mail()[-1].body, re.MULTILINE)[0]


def type_code(guest, code):
    return guest.post("me/email/code/", {"code": code})


def fresh_link(address=ADDRESS):
    ok(Caller().post("guest-links/", {"email": address}), 202)
    return link_in(sent_mail()[-1].body)


def works(link):
    browser = Client()
    browser.post(link)
    return who(browser) is not None


@pytest.fixture
def guest():
    guest = new_guest()
    guest.user, guest.browser = User.objects.get(username=guest.username), browser_of()
    guest.browser.force_login(guest.user)
    guest.browser.post(give(guest))
    return guest


def test_opening_a_link_spends_nothing_and_its_button_works_once():
    guest = new_guest()
    link, browser = give(guest), browser_of(User.objects.get())
    assert ADDRESS in browser.get(link).text
    me = ok(guest.get("me/"))
    assert (me["pending_email"], me["reachable"]) == (ADDRESS, False)
    assert Client(enforce_csrf_checks=True).post(link).status_code != 200

    assert browser.post(f"{link}?next=https://elsewhere.test/").url == "/games/"
    me = ok(guest.get("me/"))
    assert (who(browser), me["email"], me["reachable"]) == (guest.username, ADDRESS, True)
    assert not works(link)
    assert "Send me a new link" in browser_of().get(link).text
    assert browser.get(link).url == "/games/"


@pytest.mark.parametrize("signed_in", [False, True])
def test_elsewhere_the_first_link_only_shows_the_code(signed_in):
    guest, browser = new_guest(), browser_of(person().user if signed_in else None)
    link, before = give(guest), who(browser)
    for page in (browser.get(link), browser.post(link, {"replace": ""})):
        assert mailed_code() in page.text
        assert guest.username not in page.text
    assert (who(browser), ok(guest.get("me/"))["email"]) == (before, None)

    code = mailed_code()
    assert refusal(type_code(new_guest(), code)) == (409, "nothing_to_verify")
    assert ok(type_code(guest, f" {code[:3]} {code[3:]}"))["email"] == ADDRESS
    assert not works(link)


def test_guesses_are_limited_for_a_guest_and_for_an_address(settings):
    settings.THROTTLE = True
    each = rates.CODES_FROM_ONE_GUEST.count
    for guesses in [each] * (rates.CODES_FOR_ONE_ADDRESS.count // each) + [0]:
        give(guest := new_guest())
        for _ in range(guesses):
            assert type_code(guest, "000000").status_code == 400
        assert refusal(type_code(guest, mailed_code())) == (429, "throttled")


@pytest.mark.parametrize("by", ["token", "browser"])
@pytest.mark.parametrize("step", ["signs up", "replaces", "removes"])
@pytest.mark.sqlite
def test_what_a_links_reader_set_up_ends_when_the_guest(guest, step, by, settings):
    thief = Caller(tokens.issue(guest.user))
    with Receiver() as receiver:
        settings.ALLOWED_HOOKS = [origin := receiver.origin]
        add_webhook(thief, origin)
        for name, caller in {"thief": thief, "token": guest}.items():
            ok(caller.post("push/subscriptions/", PushDevice(f"{origin}/{name}").subscription), 201)
        phone = PushDevice(f"{origin}/browser").subscription
        ok(guest.browser.post("/api/v1/push/subscriptions/", phone, "application/json"), 201)
    account, other = {"username": "eva", "password": PASSWORD}, {"email": "other@example.test"}
    {
        ("signs up", "token"): lambda: guest.post("me/upgrade/", account),
        ("replaces", "token"): lambda: guest.put("me/email/", other),
        ("removes", "token"): lambda: guest.put("me/email/", {"email": None}),
        ("signs up", "browser"): lambda: guest.browser.post("/signup/", account),
        ("replaces", "browser"): lambda: guest.browser.post("/account/reach/", other),
        ("removes", "browser"): lambda: guest.browser.post("/account/reach/", {"remove": ""}),
    }[step, by]()
    assert thief.get("me/").status_code == 401
    assert (guest.get("me/").status_code == 200) == (by == "token")
    assert bool(who(guest.browser)) == (by == "browser")
    assert [one.url for one in Endpoint.objects.all()] == [f"{origin}/{by}"]


def test_a_guest_with_no_confirmed_address_keeps_every_token_on_signing_up():
    guest = new_guest()
    second = Caller(ok(guest.post("me/tokens/"), 201)["token"])
    give(guest)
    ok(guest.post("me/upgrade/", {"username": "eva", "password": PASSWORD}))
    assert ok(second.get("me/"))["username"] == "eva"


def test_the_mail_of_a_turn_leads_back_to_the_seat(guest, settings):
    settings.MAIL_DELAY_SECONDS = 0
    match = Match(person(), guest, private=True)
    if match.on_turn is not guest:
        match.play_turn()
    link, browser = re.search(r"http://\S+", sent_mail()[-1].body)[0], browser_of()
    page = browser.post(link, follow=True)
    assert page.context["view"]["id"] == match.id
    assert page.context["view"]["you"]["hand"] == match.view(guest)["you"]["hand"]
    assert who(guest.browser) == guest.username


def test_a_link_expires(guest, monkeypatch):
    link, later = fresh_link(), time.time() + guest_addresses.LINK_LASTS.total_seconds() + 60
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: later)
        assert not works(link)
    assert works(link)


ENDINGS = {
    "signs up": lambda guest: ok(
        guest.post("me/upgrade/", {"username": "eva", "password": PASSWORD, "email": ADDRESS})
    ),
    "signs in": lambda guest: ok(ask_for_token(person().username, guest_token=guest.token), 201),
    "uses another link": lambda guest: Client().post(fresh_link()),
    "changes address": lambda guest: give(guest, "other@example.test"),
    "changes back": lambda guest: [give(guest, "other@example.test"), give(guest)],
    "removes it": lambda guest: ok(guest.put("me/email/", {"email": None})),
    "is deleted": lambda guest: ok(guest.post("me/deletion/", {}), 204),
    "is suspended": lambda guest: User.objects.filter(pk=guest.user.pk).update(is_active=False),
}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.sqlite
def test_a_link_ends_when_the_guest(guest, ending):
    link = fresh_link()
    ENDINGS[ending](guest)
    assert not works(link)


def test_a_link_replaces_another_account_only_when_told_to(guest):
    ana, link = person(), fresh_link()
    browser = browser_of(ana.user)
    assert f"In this browser you are {ana.username}" in browser.post(link).text
    assert who(browser) == ana.username
    browser.post(link, {"replace": ""})
    assert who(browser) == guest.username


def test_correcting_an_address_signs_out_whoever_used_its_link(guest):
    own = browser_of(guest.user)
    own.post("/account/reach/", {"email": "right@example.test"})
    assert (who(own), who(guest.browser)) == (guest.username, None)


def test_a_members_address_is_neither_taken_nor_revealed(guest):
    ana = person()
    verify(ana, ADDRESS)
    give(second := new_guest())
    assert ok(type_code(second, mailed_code()))["email"] == ADDRESS
    assert ok(ask_for_token(ADDRESS), 201)["username"] == ana.username

    sent_mail().clear()
    fresh_link()
    assert len(sent_mail()) == 2
    body = {"username": "eva", "password": PASSWORD, "email": ADDRESS}
    assert ok(guest.post("me/upgrade/", body))["email"] is None
    assert ok(ana.get("me/"))["email"] == ADDRESS


def test_only_a_confirmed_guest_is_mailed_a_fresh_link_and_none_a_reset(guest):
    verify(person(), "member@example.test")
    give(new_guest(), "pending@example.test")
    sent_mail().clear()
    for name in ("member", "pending", "nobody"):
        ok(Caller().post("guest-links/", {"email": f"{name}@example.test"}), 202)
    ok(Caller().post("password-resets/", {"email": ADDRESS}), 202)
    assert sent_mail() == []


@pytest.mark.parametrize("named", [ADDRESS, None])
def test_signing_up_keeps_the_address_only_if_it_is_named(guest, named):
    assert ADDRESS in guest.browser.get("/signup/").text
    body = {"username": "eva", "password": PASSWORD, "email": named}
    assert ok(guest.post("me/upgrade/", body))["email"] == named
    assert not GuestAddress.objects.exists()


def test_mail_to_one_address_is_limited_for_each_purpose_apart(settings):
    settings.THROTTLE = True
    body, most = {"email": ADDRESS}, rates.MAIL_TO_ONE_ADDRESS.count
    for route in ("guest-links/", "password-resets/"):
        for _ in range(most):
            ok(Caller().post(route, body), 202)
        assert refusal(Caller().post(route, body)) == (429, "throttled")
    for _ in range(most):
        give(new_guest())
    other = new_guest()
    assert refusal(other.put("me/email/", body)) == (429, "throttled")
    assert ok(other.get("me/"))["pending_email"] is None
    verify(ana := person(), ADDRESS)
    assert ok(ana.get("me/"))["email"] == ADDRESS


def test_the_address_is_exported_and_erased(guest):
    assert exported(guest)["account"]["email"] == ADDRESS
    ok(Caller().post("guest-links/", {"email": ADDRESS}), 202)
    ok(guest.post("me/deletion/", {}), 204)
    assert not GuestAddress.objects.exists()
    assert not PendingMail.objects.exists()


def test_a_guest_who_can_come_back_is_not_gone_on_signing_out(guest):
    guest.user.tokens.all().delete()
    guest.browser.post("/logout/")
    assert not User.objects.gone().exists()
    assert works(fresh_link())


def test_a_guest_in_a_game_is_not_pruned(guest):
    match = Match(person(), guest)

    def is_pruned():
        long_ago = timezone.now() - guests.KEPT_UNSEEN - timedelta(days=1)
        User.objects.update(last_seen_at=long_ago)
        close_forgotten_guests.run()
        return User.objects.get(pk=guest.user.pk).closed_at is not None

    assert not is_pruned()
    match.resign(guest)
    assert is_pruned()
