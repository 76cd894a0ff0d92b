"""The one form that starts a game, and the home page that leads to it."""

import re

import pytest

from accounts.services.signals import account_closing, guest_adopted
from games.models import DAY, HOUR, Game
from games.social.models import LastAnswers
from tests.games.clubs.helpers import Group
from tests.games.pages.support import FORM, listed, visitor
from tests.games.pages.test_lists import game_waiting_for
from tests.support.accounts import exported
from tests.support.callers import ok, person
from tests.support.games import Match

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


def ticked(browser, address="/games/new/"):
    radios = re.findall(r'name="([\w-]+)" value="(\w*)"[^>]* checked', browser.get(address).text)
    return dict(radios)


def turns(page):
    select = re.search(r'<select name="turn_seconds".*?</select>', page, re.S)[0]
    return [int(turn) for turn in re.findall(r'value="(\d+)"', select)]


def test_the_home_page_has_my_turn_then_the_daily_deals_then_a_new_game_in_twelve_controls():
    ana, luis = person(), person()
    mine = game_waiting_for(ana, luis)
    game_waiting_for(luis, ana), Match(luis, seats=2), Match()
    page = visitor(ana).get("/")
    assert listed(page) == [mine.id]
    places = [page.text.index(text) for text in (mine.id, "The daily deals", "New game")]
    assert places == sorted(places)
    # The header and the tabs count, but not the footer or the link that only a keyboard shows.
    control = r'<(?:a|button|select|textarea|summary|input)\b(?![^>]*(?:type="hidden"|skip-link))'
    above, footer = page.text.split("<footer")
    assert len(re.findall(control, above)) <= 12
    for name in ("privacy", "terms", "contact", "help"):
        assert f'href="/{name}/"' in footer


def test_whatever_has_no_tab_is_one_tap_from_more():
    page = visitor().get("/more/").text
    for place in ("lobby", "tournaments", "league", "clubs", "contests", "rules", "scorepad"):
        assert f'href="/{place}/"' in page


def test_my_last_answers_are_kept_with_the_account():
    ana = person()
    assert ticked(visitor(ana)).items() >= {"company": "bots", "level": "easy"}.items()
    answers = {"company": "friends", "pace": "live", "level": "hard", "rules-choice": "rioplatense"}
    visitor(ana).post("/games/new/", FORM | answers | {"seats": "3"})
    assert ticked(visitor(ana)).items() >= (answers | {"seats": "2"}).items()
    linked = ticked(visitor(ana), "/games/new/?with=anyone&preset=corta")
    assert (linked["company"], linked["rules-choice"]) == ("anyone", "corta")
    visitor(ana).post("/games/new/", FORM | {"seats": "99"})
    assert LastAnswers.objects.get().company == "friends"


@pytest.mark.parametrize(
    ("pace", "turn", "expected"),
    [("live", DAY, 60), ("live", 30, 30), ("correspondence", 60, DAY)],
)
def test_the_pace_sets_the_time_unless_one_of_that_pace_was_chosen(pace, turn, expected):
    visitor().post("/games/new/", FORM | {"pace": pace, "turn_seconds": turn})
    assert Game.objects.get().turn_seconds == expected


def test_anyone_is_a_quick_match_unless_the_terms_are_unusual():
    now = FORM | {"pace": "live"}
    first = visitor().post("/games/new/", now)
    assert visitor().post("/games/new/", now | {"title": "Friday"}).url != first.url
    assert visitor(person()).post("/games/new/", now).url == first.url
    assert Game.objects.get(title="").status == "playing"


@pytest.mark.parametrize("address", ["/games/new/", "/games/bot/"])
def test_a_game_against_bots_is_private(address):
    visitor().post(address, FORM | {"company": "bots"})
    assert Game.objects.get().private
    assert listed(visitor().get("/lobby/")) == []


def test_every_form_offers_five_turn_lengths_and_keeps_a_clubs_own():
    club = Group(ana := person(), turn_seconds=12 * HOUR)
    for address in ("/games/new/", "/games/challenge/", "/tournaments/new/"):
        assert len(turns(visitor(ana).get(address).text)) == 5
    own = (f"{club.page}settings/", f"{club.page}tables/new/", f"/tournaments/new/?club={club.id}")
    for address in own:
        page = visitor(ana).get(address).text
        assert len(turns(page)) == 6
        assert f'value="{12 * HOUR}" selected' in page


def test_a_rematch_keeps_a_turn_length_that_no_form_offers():
    match = Match(ana := person(), person(), turn_seconds=4 * HOUR)
    match.resign(ana)
    assert ok(ana.post(f"{match.path}rematch/"))["turn_seconds"] == 4 * HOUR


def test_the_last_answers_follow_a_guest_are_exported_and_are_erased():
    guest, ana = person(), person()
    visitor(guest).post("/games/new/", FORM | {"company": "bots", "level": "hard"})
    guest_adopted.send(None, guest=guest.user, user=ana.user)
    assert exported(ana)["last_answers"]["level"] == "hard"
    account_closing.send(None, user=ana.user)
    assert not LastAnswers.objects.exists()
