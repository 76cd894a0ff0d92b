"""Who is in the standings: not guests, nor those who had seen the deals, nor the sanctioned."""

from importlib import import_module

import pytest
from django.apps import apps

from accounts.auth import access
from accounts.models import User
from accounts.services import closing, guests
from accounts.services.signup import sign_up
from chinchon_site.core.transactions import write_transaction
from games.contests import jobs, listing, standings
from games.contests.models import Entry, Scoreboard, Sighting
from tests.games.contests.test_daily import todays
from tests.support.accounts import browser_of
from tests.support.callers import PASSWORD, Caller, ok, person
from tests.support.contests import Duel, play_like
from tests.support.games import Match

pytestmark = pytest.mark.django_db(transaction=True)

WARNING = "have already been seen in this browser"


def names(contest, reader=None):
    return {row["username"] for row in contest.standings(reader or Caller())}


def figures(contest):
    """All that the socket tells, and all that ranks and averages are made from."""
    board = Scoreboard.objects.get(contest=contest.id, pool="people")
    said = standings.summary(board)
    return said["entrants"], said["margins"], said["leaders"], board.hands


def let_back(user):
    with write_transaction():
        User.objects.filter(pk=user.pk).update(is_active=True)
        access.changed(user)


def test_a_guest_sees_where_they_would_stand_and_signing_up_enters_them():
    daily, ana, guest = todays(), person(), person(is_guest=True)
    daily.resign(ana)
    before = figures(daily)
    assert ok(guest.get(daily.path))["unlisted"] == "by_guest"
    daily.play(guest)
    assert figures(daily) == before
    result = ok(guest.get(f"{daily.path}result/"))
    assert (result["rank"], result["entrants"], result["unlisted"]) == (1, 2, "by_guest")
    assert "place" not in result["share"]
    assert ok(ana.get(f"{daily.path}result/"))["rank"] == 1
    page = browser_of(guest.user).get("/contests/daily/").text
    assert ("You would be" in page, "Sign up to enter the standings" in page) == (True, True)
    [past] = guest.read_all(f"players/{guest.username}/games/")
    assert past["contest"]["listed"] is False

    sign_up("Marisol", PASSWORD, guest=guest.user)
    assert [row["username"] for row in daily.standings(ana)] == ["Marisol", ana.username]
    result = ok(guest.get(f"{daily.path}result/"))
    assert (result["rank"], result["entrants"], result["unlisted"]) == (1, 2, None)
    assert result["field"] == result["margin"]


def test_a_guest_who_signs_up_halfway_is_counted_once():
    daily, guest = todays(), person(is_guest=True)
    match = daily.enter(guest)
    sign_up("Marisol", PASSWORD, guest=guest.user)
    assert figures(daily)[0] == 0
    play_like(match, "easy")
    assert (names(daily), figures(daily)[0]) == ({"Marisol"}, 1)


def test_a_private_contest_ranks_guests_and_a_family_that_shares_a_browser():
    ana, guest, browser = person(), person(is_guest=True), browser_of()
    duel = Duel(ana)
    for player in (ana, guest):
        browser.force_login(player.user)
        table = browser.post(f"/{duel.path}play/", {"invite": duel.invite}, follow=True)
        Match.resume(table.context["view"]["id"], player).resign(player)
    assert names(duel, ana) == {ana.username, guest.username}


def test_a_browser_that_has_seen_the_deals_is_told_first_and_then_not_listed():
    daily, ana, browser = todays(), person(), browser_of()
    assert "view" in browser.post("/contests/daily/play/", follow=True).context
    browser.post("/logout/")
    assert WARNING in browser.get("/contests/daily/").text
    browser.force_login(ana.user)
    assert ok(browser.get("/api/v1/contests/daily/"))["unlisted"] == "saw_deals"

    # The home page's button deals nothing yet.
    assert WARNING in browser.post("/contests/daily/play/", follow=True).text
    assert not Entry.objects.filter(user=ana.user).exists()
    table = browser.post("/contests/daily/play/", {"unlisted": "saw_deals"}, follow=True)
    play_like(Match.resume(table.context["view"]["id"], ana), "hard")
    assert names(daily) == set()
    assert ok(ana.get(f"{daily.path}result/"))["unlisted"] == "saw_deals"
    assert "This game is not in the standings" in browser.get("/contests/daily/").text

    daily.close()
    assert not Sighting.objects.exists()


@pytest.mark.parametrize(
    ("looks_at", "has_seen"),
    [
        ("/", False),
        ("/contests/daily/", False),
        ("/games/{game}/", True),
        ("/contests/daily/compare/", True),
        ("/api/v1/contests/daily/comparison/", True),
    ],
)
@pytest.mark.sqlite
def test_only_being_shown_cards_marks_a_browser(looks_at, has_seen):
    daily, ana, luis = todays(), person(), person()
    game, browser = daily.play(ana).id, browser_of(ana.user)
    jobs.play_contest_bots.run()
    browser.get("/")
    assert browser.get(looks_at.format(game=game)).status_code == 200
    browser.force_login(luis.user)
    ok(browser.post("/api/v1/contests/daily/play/", content_type="application/json"), 201)
    assert Entry.objects.get(user=luis.user).saw_deals == has_seen
    assert not Entry.objects.get(user=ana.user).unlisted


def test_a_suspension_takes_a_player_out_of_every_contest_until_it_is_lifted():
    daily, ana, cheat = todays(), person(), person()
    contests = [daily, Duel(ana)]
    for contest in contests:
        contest.play(ana)
    without = [*map(figures, contests)]
    games = [contest.play(cheat, "hard").id for contest in contests]
    daily.close()
    whole = [*map(figures, contests)]
    ana.user.follows_made.create(target=cheat.user)

    access.suspend(cheat.user)
    assert [*map(figures, contests)] == without
    for contest, game in zip(contests, games, strict=True):
        assert names(contest, ana) == {ana.username}
        assert cheat.username not in browser_of(ana.user).get(f"/{contest.path}?by={game}").text
        board = Scoreboard.objects.get(contest=contest.id, pool="people")
        assert (board.removed, board.due_at is not None) == ([game], True)

    let_back(cheat.user)
    assert [*map(figures, contests)] == whole
    assert not any(board.removed for board in Scoreboard.objects.all())


def test_a_result_struck_out_stays_out_until_it_is_restored_and_nothing_else_holds():
    daily, cheat = todays(), person()
    daily.play(cheat)
    entry, whole = Entry.objects.get(user=cheat.user).pk, figures(daily)
    for _ in range(2):
        listing.relist(entry, struck_out=True)
    assert (names(daily), figures(daily)[0]) == (set(), 0)
    assert "A moderator struck this result out" in browser_of(cheat.user).get(f"/{daily.path}").text
    access.suspend(cheat.user)
    let_back(cheat.user)
    assert names(daily) == set()
    access.suspend(cheat.user)
    listing.relist(entry, struck_out=False)
    assert names(daily) == set()
    let_back(cheat.user)
    assert figures(daily) == whole


def test_neither_a_guests_earlier_game_nor_deleting_the_account_undoes_a_sanction():
    daily, guest, cheat, other = todays(), person(is_guest=True), person(), person()
    for player in (guest, cheat, other):
        daily.play(player)
    listing.relist(Entry.objects.get(user=cheat.user).pk, struck_out=True)
    guests.adopt(guest.user, cheat.user)
    access.suspend(other.user)
    closing.close_account(other.user)
    assert (names(daily), figures(daily)[0]) == (set(), 0)


def test_an_upgrade_unlists_the_suspended_and_keeps_the_rest():
    daily, guest, gone, cheat = todays(), person(), person(), person()
    for player in (guest, gone, cheat):
        daily.resign(player)
    closing.close_account(gone.user)
    User.objects.filter(pk=guest.user.pk).update(is_guest=True)
    User.objects.filter(pk=cheat.user.pk).update(is_active=False)
    import_module("games.contests.migrations.0005_listing").unlist_the_suspended(apps, None)
    jobs.relist_entries.run()
    assert (names(daily), figures(daily)[0]) == ({guest.username, f"closed:{gone.user.pk}"}, 2)
