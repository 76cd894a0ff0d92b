import pytest

from accounts.notifications.jobs import post_announcements
from accounts.notifications.models import Notification
from accounts.notifications.wording import SENTENCES
from games.contests.models import Contest, Entry
from tests.games.clubs.helpers import Group
from tests.support.accounts import browser_of
from tests.support.callers import ok, person
from tests.support.contests import Duel

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


def test_the_home_page_opens_nothing_and_one_tap_deals_a_visitor_in():
    browser = browser_of()
    assert 'action="/contests/daily/play/"' in browser.get("/").text
    assert not Contest.objects.exists()
    tables = [browser.post("/contests/daily/play/").url for _ in range(2)]
    entry = Entry.objects.get()
    assert entry.user.is_guest
    assert tables == [f"/games/{entry.game_id}/?guide=1", f"/games/{entry.game_id}/"]
    assert "Go on playing" in browser.get("/").text
    assert Contest.objects.get().seed_hash in browser.get("/contests/daily/").text


def test_a_duels_form_sent_twice_opens_one_with_its_rules():
    browser = browser_of()
    form = {"nonce": "abc", "hands": 3, "rules-choice": "as_de_oros"}
    assert len({browser.post("/contests/new/", form).url.split("?")[0] for _ in range(2)}) == 1
    rules = Contest.objects.get().rules
    assert (rules.hands, rules.wild, rules.limit) == (3, "as_de_oros", 500)
    assert "notice error" in browser.post("/contests/new/", {"hands": 40}).text
    assert Contest.objects.count() == 1


def test_a_shared_link_previews_the_margin_and_names_stay_text():
    ana = person(nickname='Ana "<b>')
    duel = Duel(ana)
    duel.play(ana)
    result = ok(ana.get(f"{duel.path}result/"))
    page = browser_of().get(result["share_url"]).text
    margin = f"{result['margin']:+}".replace("-", "\u2212").replace("+0", "0")
    assert f'og:title" content="Ana &quot;&lt;b&gt; made {margin}. Can you' in page
    assert "<b>" not in page
    assert browser_of().get(f"/contests/{duel.id}/").url.startswith("/login/")
    assert browser_of(person().user).get(f"/contests/{duel.id}/").status_code == 404


def test_news_of_a_duel_is_worded_and_read_by_visiting_it():
    ana = person(language="en")
    duel, browser = Duel(ana), browser_of(ana.user)
    duel.resign(person("luis"))
    post_announcements.run()
    assert ok(ana.get("notifications/unread/"))["count"] == 1
    browser.get(f"/contests/{duel.id}/")
    assert ok(ana.get("notifications/unread/"))["count"] == 0
    assert "luis has finished your contest" in browser.get("/notifications/").text


def test_every_type_of_notification_has_its_sentence():
    assert set(Notification.Type.values) <= SENTENCES.keys()


def test_the_table_leads_to_the_result_and_to_nothing_that_is_still_secret():
    ana = person(language="en")
    duel = Duel(ana)
    page = browser_of(ana.user).get(f"/games/{duel.enter(ana).id}/").text
    assert f'href="/contests/{duel.id}/">See my result' in page
    assert [text for text in ("/replay/", "rematch-news", "<small>to 500") if text in page] == []


@pytest.mark.parametrize(
    "rules", [{"starter_cards": 8}, {"decks": 2, "wild": "jokers", "win_at": -50}]
)
def test_plays_are_compared_under_house_rules(rules):
    ana, luis = person(), person()
    duel = Duel(ana, rules={"hands": 2, **rules})
    duel.play(ana)
    rival = duel.play(luis, "medium")
    for query in (f"?game={rival.id}&hand={hand}" for hand in (1, 2)):
        turns = ok(ana.get(f"{duel.path}comparison/{query}"))["mine"]["turns"]
        undrawn = [index for index, turn in enumerate(turns) if turn["source"] is None]
        assert undrawn == ([0] if "starter_cards" in rules else [])
        assert turns[0]["threw"]
        assert browser_of(ana.user).get(f"/contests/{duel.id}/compare/{query}").status_code == 200


def test_a_late_tap_is_told_that_it_has_closed():
    duel = Duel(person())
    duel.close()
    form = {"invite": duel.invite}
    page = browser_of().post(f"/contests/{duel.id}/play/", form, follow=True)
    assert [str(message) for message in page.context["messages"]] == ["This contest has closed."]


def test_a_member_opens_a_contest_from_the_clubs_page():
    ana = person()
    club = Group(ana)
    browser, form = browser_of(ana.user), f"/contests/new/?club={club.id}"
    assert form in browser.get(club.page).text
    opened = browser.post(form).url
    assert opened in browser.get(club.page).text
    assert browser_of(person().user).post(form).status_code == 404
