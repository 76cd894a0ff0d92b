"""What those in a duel or a club are told, and the return match."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from accounts.notifications import announcements
from accounts.notifications.jobs import post_announcements
from accounts.notifications.models import Announcement
from games.clubs.models import Club, Member
from games.contests import news
from tests.games.clubs.helpers import Group
from tests.support.accounts import browser_of
from tests.support.callers import ok, person, refusal
from tests.support.contests import Duel
from tests.support.games import Match

pytestmark = pytest.mark.django_db


def told(caller):
    post_announcements.run()
    return [row for row in caller.read_all("notifications/") if "contest" in row["type"]]


def kinds(caller):
    return [(row["type"], *row["players"]) for row in told(caller)]


def test_each_is_told_once_when_another_finishes_and_when_it_closes(monkeypatch):
    monkeypatch.setattr(announcements, "TOLD_AT_ONCE", 2)
    ana, luis, eva, hostile = person(), person(), person(), person()
    duel = Duel(ana)
    duel.enter(eva), duel.enter(hostile)
    ok(hostile.put(f"players/{luis.username}/block/"), 204)
    duel.play(luis)
    duel.close()
    both = [("contest_result", luis.username), ("contest_closed",)]
    assert kinds(ana) == kinds(eva) == both
    assert kinds(luis) == kinds(hostile) == both[1:]
    assert {row["url"] for row in told(ana)} == {f"http://testserver/contests/{duel.id}/"}


def test_a_crowded_duel_stops_telling_of_results(monkeypatch):
    monkeypatch.setattr(news, "MOST_RESULTS_TOLD", 2)
    ana = person()
    duel = Duel(ana)
    for _ in range(3):
        duel.resign(person())
    assert len(told(ana)) == 2


def test_a_return_match_is_opened_once_and_invites_the_others():
    ana, luis = person(), person()
    first = Duel(ana, preset="as_de_oros", closes_in=600)
    first.resign(luis)
    path = f"{first.path}return-match/"
    assert refusal(person().post(path)) == (404, "not_found")
    second = Duel.of(ok(luis.post(path)))
    assert second.described["rules"] == first.described["rules"]
    assert second.described["seed_hash"] != first.described["seed_hash"]
    assert told(ana)[-1]["details"] == {
        "contest": second.id,
        "invite": second.invite,
        "title": f"A return match by {luis.username}",
    }
    assert [row["id"] for row in ana.read_all("contests/")] == [second.id, first.id]
    assert f"A return match by {luis.username}" in browser_of(ana.user).get("/").text
    assert ok(ana.get(second.path)) == second.described
    assert ok(ana.post(path)) == second.described
    second.enter(ana)
    assert kinds(luis) == []
    assert refusal(ana.post("contests/daily/return-match/")) == (403, "forbidden")


def test_a_return_match_is_hidden_from_strangers_and_across_a_block():
    ana, luis, stranger = person(), person(), person()
    first = Duel(ana)
    first.resign(luis)
    second = Duel.of(ok(ana.post(f"{first.path}return-match/")))
    ok(luis.get(second.path))
    ok(ana.put(f"players/{luis.username}/block/"), 204)
    assert [row["id"] for row in luis.read_all("contests/")] == [first.id]
    assert {refusal(each.get(second.path)) for each in (luis, stranger)} == {(404, "not_found")}
    assert refusal(luis.post(f"{first.path}return-match/")) == (403, "blocked")
    page = browser_of(luis.user).post(f"/{first.path}return-match/", follow=True)
    assert page.status_code == 403
    assert second.invite not in page.text


def test_a_clubs_contest_is_for_its_members_and_those_who_want_it_are_told():
    ana, luis, quiet, stranger = person(), person(), person(), person()
    club = Club.objects.create(name="La peña")
    for caller in (ana, luis, quiet):
        Member.objects.create(club=club, user=caller.user, notify=caller is not quiet)
    assert refusal(stranger.post("contests/", {"club": club.id})) == (404, "not_found")
    contest = Duel(ana, club=club.id)
    post_announcements.run()
    assert (kinds(luis), kinds(quiet)) == ([("club_contest", ana.username)], [])
    assert [row["club"] for row in quiet.read_all("contests/")] == [club.id]
    ok(quiet.post(f"{contest.path}play/"), 201)
    assert refusal(stranger.post(f"{contest.path}play/")) == (404, "not_found")


def test_a_club_opens_a_contest_in_one_tap_and_its_link_shows_nothing_of_the_club():
    ana, outsider = person(), person()
    club = Group(ana, name="El Porrón", rules={"close_max": 3})
    opening = f"/contests/new/?club={club.id}"
    assert f'form="sit" formaction="{opening}"' in browser_of(ana.user).get(club.page).text
    page = browser_of(ana.user).post(opening).url
    [contest] = ana.read_all("contests/")
    assert (contest["club"], contest["rules"]["close_max"]) == (club.id, 3)
    path = f"contests/{contest['id']}/"
    for player in (ana, outsider):
        game = ok(player.post(f"{path}play/", {"invite": contest["invite"]}), 201)
        Match.resume(game["id"], player).resign(player)
        browser, member = browser_of(player.user), player is ana
        pages = [browser.get(address).text for address in (page, "/", "/contests/?duels")]
        assert ["El Porrón" in text for text in pages] == [member] * 3
        assert ("return-match" in pages[0]) == member
        told = [ok(player.get(path)), *player.read_all("contests/")]
        assert [one["club"] for one in told] == [club.id if member else None] * 2


def test_what_was_waiting_to_be_told_at_an_upgrade_is_still_told(transactional_db):
    ana, luis, eva = person(), person(), person()
    club, first = Group(ana, luis, eva), Duel(ana)
    table = club.table(ana)
    first.resign(luis)
    second = Duel.of(ok(ana.post(f"{first.path}return-match/")))
    Announcement.objects.all().delete()
    before = [("clubs", "0001_initial"), ("contests", "0003_one_table_of_keys")]
    luis_told = Member.objects.get(user=luis.user).pk
    try:
        for app, name in before:
            call_command("migrate", app, name, verbosity=0)
        old = MigrationLoader(connection).project_state(before).apps
        old.get_model("clubs", "Announcement").objects.create(
            club_id=club.id,
            author_id=ana.user.pk,
            type="club_table",
            link="/there/",
            game_id=table.id,
            told_up_to=luis_told,
        )
        waiting = old.get_model("contests", "Announcement").objects
        waiting.create(contest_id=first.id, type="contest_closed", told_up_to=ana.user.pk)
        waiting.create(contest_id=second.id, type="contest_return_match", about_id=ana.user.pk)
    finally:
        call_command("migrate", verbosity=0)
    assert kinds(ana) == []
    assert kinds(luis) == [("contest_closed",), ("contest_return_match", ana.username)]
    assert told(luis)[-1]["url"].endswith(f"/{second.path}?invite={second.invite}")
    assert not luis.user.inbox.notifications.filter(type="club_table").exists()
    [news] = eva.user.inbox.notifications.all()
    assert (news.type, news.game, news.link, news.slow) == ("club_table", table.id, "/there/", True)
