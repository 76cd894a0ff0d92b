"""Pages say when nothing reaches a player, and then promise no reminder."""

import pytest

from tests.accounts.notifications.support import choose, reader
from tests.support.accounts import browser_of, link_in, sent_mail
from tests.support.callers import PASSWORD, ok, person
from tests.support.games import Match

pytestmark = pytest.mark.django_db
UNREACHABLE = "We cannot reach you outside this site yet."


def warned(player, match):
    browser = browser_of(player.user)
    return [UNREACHABLE in browser.get(page).text for page in ("/games/", f"/{match.path}")]


def test_only_slow_games_between_people_ask():
    for terms in ({"turn_seconds": 60, "seats": 2}, {"bots": ["easy"]}):
        ana = person()
        assert warned(ana, Match(ana, **terms)) == [False, False]
    ana = person()
    assert warned(ana, Match(ana, seats=2, turn_seconds=3600)) == [True, True]


def test_mail_counts_only_while_it_works(settings):
    ana = reader()
    match = Match(ana, person())
    assert warned(ana, match) == [False, False]
    choose(ana, mail="off")
    assert warned(ana, match) == [True, True]
    browser_of(ana.user).post("/account/reach/", {"resume": ""})
    assert ok(ana.get("me/"))["reachable"]

    settings.SENDS_MAIL = False
    assert warned(ana, match) == [True, True]
    page = browser_of(ana.user).get(f"/{match.path}").text
    assert "data-reach-push" in page
    assert 'name="email"' not in page


def test_a_member_gives_their_password_too_and_comes_back_to_the_table():
    ana = person()
    browser, form = browser_of(ana.user), {"email": "ana@example.test", "next": "/lobby/"}
    assert "not your password" in browser.post("/account/reach/", form | {"password": "no"}).text
    assert browser.post("/account/reach/", form | {"password": PASSWORD}).url == "/lobby/"
    assert browser.post(link_in(sent_mail()[-1].body)).url == "/lobby/"
    assert ok(ana.get("me/"))["reachable"]


@pytest.mark.parametrize("player", [person, reader])
def test_the_daily_deals_promise_a_reminder_only_to_someone_it_can_reach(player):
    page = browser_of(player().user).post("/contests/reminder/", {"hour": 9}, follow=True).text
    assert ("You will be reminded" in page) == (player is reader)
    assert (UNREACHABLE in page) == (player is person)


@pytest.mark.parametrize(
    ("on_timeout", "said"), [("autoplay", "three in a row lose"), ("forfeit", "One missed turn")]
)
def test_the_invitation_says_what_missed_turns_cost(on_timeout, said):
    match = Match(person(), seats=2, on_timeout=on_timeout)
    assert said in browser_of().get(f"/{match.path}").text
