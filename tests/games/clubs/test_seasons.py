"""A club's tables, its news and its standings."""

import csv
import io
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.timezone import now

from accounts.auth import access
from accounts.notifications import announcements
from accounts.notifications.models import Delivery
from accounts.notifications.transports import mail
from accounts.notifications.transports.message import Message
from games.clubs import news
from games.models import Game, Seat
from tests.games.clubs.helpers import Group, news_of
from tests.games.pages.support import listed, visitor
from tests.support.callers import ok, person, refusal
from tests.support.games import Match

pytestmark = pytest.mark.django_db


@pytest.fixture
def people():
    return person("ana"), person("luis"), person("eva")


def figures(rows):
    return [(r["rank"], r["username"], r["games"], r["wins"], r["points"]) for r in rows]


def test_one_tap_opens_one_table_on_the_clubs_terms_and_a_member_needs_no_invite(people):
    ana, luis, eva = people
    club = Group(ana, luis, rules={"limit": 70}, turn_seconds=45)
    for _twice in range(2):
        visitor(ana).post(f"{club.page}tables/new/", {"usual": "", "nonce": "once"})
    [view] = luis.read_all(f"{club.path}games/?status=open")
    assert (view["rules"]["limit"], view["turn_seconds"], view["private"]) == (70, 45, True)
    assert listed(visitor(luis).get(club.page)) == [view["id"]]
    assert f'href="{club.page}"' in visitor(luis).get(f"/games/{view['id']}/").text
    assert refusal(eva.post(f"games/{view['id']}/join/")) == (404, "not_found")
    assert ok(luis.post(f"games/{view['id']}/join/"))["status"] == "playing"


def test_the_forms_start_from_the_clubs_terms_and_can_change_them(people):
    ana = people[0]
    club, page = Group(ana, rules={"limit": 70}, turn_seconds=45), visitor(ana)

    def send(address, **changes):
        form = page.get(address).context["form"]
        shown = {each.html_name: each.value() for each in (*form, *form.picker)}
        filled = {name: value for name, value in shown.items() if value is not None}
        assert page.post(address, filled | changes).status_code == 302

    send(f"{club.page}settings/", name="Otra", seats=3)
    changed = ok(ana.get(club.path))
    assert (changed["name"], changed["seats"], changed["rules"]["limit"]) == ("Otra", 3, 70)
    send(f"{club.page}tables/new/", title="Hoy")
    game = Game.objects.get(in_club__club=club.id)
    assert (game.title, game.rules["limit"], game.turn_seconds) == ("Hoy", 70, 45)
    assert game.private
    assert club.table(ana, preset="corta", private=False).view()["private"]


def test_members_who_want_it_are_told_once_each(people, monkeypatch):
    ana, luis, eva = people
    blocker, others = person(), [person() for _ in range(3)]
    monkeypatch.setattr(announcements, "TOLD_AT_ONCE", 2)
    club = Group(ana, luis, eva, blocker, *others)
    ok(eva.patch(club.member(eva), {"notify": False}))
    ok(blocker.put("players/ana/block/"), 204)
    match = club.table(ana)
    for member in (luis, *others):
        [told] = news_of(member)
        assert (told["game"], told["players"]) == (match.id, ["ana"])
        assert told["details"] == {"title": "La peña", "club": club.id}
    assert news_of(ana) == news_of(eva) == news_of(blocker) == []
    assert blocker.read_all(f"{club.path}games/") == []


def test_a_live_table_is_worth_a_mail_only_if_it_is_for_later(people):
    ana, luis, _eva = people
    club = Group(ana, luis, turn_seconds=60)
    club.table(ana), club.table(ana, starts_at=(now() + timedelta(days=1)).isoformat())
    news_of(luis)
    assert [each.slow for each in luis.user.inbox.notifications.order_by("number")] == [False, True]


def test_nobody_is_told_of_a_table_that_has_filled_or_of_a_flood(people, settings):
    ana, luis, eva = people
    settings.THROTTLE = True
    club = Group(*people)
    club.table(luis, ana)
    assert news_of(eva) == []
    for _ in range(news.ANNOUNCEMENTS.count + 1):
        club.table(ana)
    assert len(news_of(eva)) == news.ANNOUNCEMENTS.count


def test_standings_and_head_to_head(people):
    ana, luis, eva = people
    club = Group(*people)
    club.finish(ana, luis, eva)
    assert figures(club.standings())[0] == (1, "ana", 1, 1, 2)
    club.finish(luis, ana)
    tied = club.finish(luis, eva)
    Seat.objects.filter(game=tied.id).update(place=1)
    assert figures(club.standings()) == [
        (1, "luis", 3, 2, 2.5),
        (2, "ana", 2, 1, 2),
        (3, "eva", 2, 1, 0.5),
    ]
    assert {row["username"]: row["head_to_head"] for row in club.standings("player=LUIS")} == {
        "luis": None,
        "ana": {"ahead": 1, "level": 0, "behind": 1},
        "eva": {"ahead": 1, "level": 1, "behind": 0},
    }
    assert "2.5" in visitor(eva).get(f"{club.page}members/luis/").text


def test_only_finished_games_between_people_in_the_club_count(people):
    ana, luis, _eva = people
    club = Group(ana, luis)
    Match(ana, luis).resign(luis)
    Group(ana, luis).finish(ana, luis)
    club.table(ana, luis)
    club.table(ana, bots=["easy"]).resign(ana)
    assert club.standings() == []
    first = club.finish(ana, luis)
    for player in (ana, luis):
        again = ok(player.post(f"{first.path}rematch/"))
    Match.resume(again["id"], ana, luis).resign(ana)
    assert figures(club.standings()) == [(1, "ana", 2, 1, 1), (1, "luis", 2, 1, 1)]


def test_a_new_season_keeps_the_old_and_takes_the_games_in_play(people):
    ana, luis, _eva = people
    club = Group(ana, luis)
    club.finish(ana, luis)
    in_play = club.table(ana, luis)
    assert [ok(ana.post(f"{club.path}seasons/"))["season"] for _twice in range(2)] == [2, 2]
    in_play.resign(ana)
    assert [club.standings(f"season={number}")[0]["username"] for number in (1, 2)] == [
        "ana",
        "luis",
    ]
    assert refusal(ana.get(f"{club.path}standings/?season=3")) == (404, "not_found")


def test_the_page_makes_no_more_queries_for_a_busier_club(people):
    ana, luis, _eva = people
    club, page = Group(ana, luis), visitor(ana)

    def queries_after_more_play():
        newcomer = person()
        ok(club.join(newcomer))
        club.finish(newcomer, luis), club.table(newcomer, luis), club.table(newcomer)
        with CaptureQueriesContext(connection) as queries:
            assert page.get(club.page).status_code == 200
        return len(queries)

    assert queries_after_more_play() >= queries_after_more_play() >= queries_after_more_play()


def test_names_and_titles_stay_text_in_pages_mail_and_spreadsheets(people):
    ana, luis, _eva = people
    text = """=1+1<i>"'&{{ 7 }}%s"""
    club = Group(ana, luis, name=f"{text}\r\nBcc: x")
    ok(ana.patch("me/", {"display_name": text}))
    played, waiting = club.finish(ana, luis, title=text), club.table(ana, title=text)
    Match(ana, seats=2, title=text)
    news_of(luis)
    ends = ["", "invitation/", "standings/", "members/", "members/ana/", "tables/new/"]
    for address in [
        *(club.page + end for end in ends),
        *(f"/games/{match.id}/" for match in (played, waiting)),
        *("/clubs/", "/games/", "/lobby/", "/notifications/", "/players/ana/"),
        *("/players/?search=ana", "/players/luis/games/"),
    ]:
        html = visitor(luis).get(address).text
        assert "=1+1&lt;i&gt;" in html, address
        assert "=1+1<i>" not in html, address

    told = Delivery(notification=luis.user.inbox.notifications.get(type="club_table"))
    letter = mail._compose(Message(luis.user.inbox, None, [told], None), "luis@example.com")
    assert letter.subject == f"{text} has opened a game in “{text} Bcc: x”"
    assert letter.message()["Bcc"] is None
    assert text in letter.body
    assert "<i>" not in letter.alternatives[0].content

    sheet = luis.get("players/luis/games/csv/").content.decode("utf-8-sig")
    [cell] = [cell for row in csv.reader(io.StringIO(sheet)) for cell in row if "=1+1" in cell]
    assert cell.startswith(f"'{text}")


def test_a_suspended_member_leaves_the_standings_at_once(people):
    ana, luis, _eva = people
    club = Group(ana, luis)
    club.finish(luis, ana)
    assert [row["username"] for row in club.standings()] == ["luis", "ana"]
    access.suspend(luis.user)
    assert figures(club.standings()) == [(1, "ana", 1, 0, 0)]
