"""A notification shows names and titles as they are now, on every channel."""

from importlib import import_module

import pytest
from django.apps import apps
from django.core import mail

from accounts.notifications.jobs import post_announcements
from accounts.notifications.models import Notification
from accounts.services import guests
from games.models import Game
from games.tournaments import running
from games.tournaments.models import Tournament
from tests.accounts.notifications.support import deliver, let_pass, reader, signed_in, tell
from tests.games.lobby.test_evenings import evening, wait
from tests.support.callers import PASSWORD, ok, person
from tests.support.games import Match

pytestmark = pytest.mark.django_db


def page(caller):
    return signed_in(caller).get("/notifications/").text


def mailed():
    let_pass(minutes=2)
    deliver()
    return "".join(message.subject + message.body for message in mail.outbox)


def titles(caller):
    return [row["details"].get("title") for row in caller.read_all("notifications/")]


def delete(caller):
    ok(caller.post("me/deletion/", {"password": PASSWORD}), 204)


def test_a_guest_who_signs_in_is_named_by_their_account_until_it_is_deleted():
    luis, guest, ana = reader(), person(is_guest=True), person(nickname="Ana María")
    Match(luis, guest)
    guests.adopt(guest.user, ana.user)

    assert {tuple(row["players"]) for row in luis.read_all("notifications/")} == {(ana.username,)}
    for text in (page(luis), mailed()):
        assert "against Ana María" in text
        assert "Anonymous" not in text
    delete(ana)
    assert luis.read_all("notifications/")[0]["players"] == [None]


def test_an_account_that_played_against_its_own_guest_is_not_named_twice():
    luis, guest, ana = person(), person(is_guest=True), person()
    Match(luis, guest, ana)
    guests.adopt(guest.user, ana.user)

    assert luis.read_all("notifications/")[0]["players"] == [None, ana.username]
    assert ana.read_all("notifications/")[0]["players"] == [luis.username, None]


@pytest.mark.parametrize("left_first", [False, True])
def test_a_title_goes_from_notices_and_waiting_mail_with_its_author(left_first):
    ana, luis = person(), reader()
    match = evening(ana, luis, person(), title="Cumple de Ana Gil")
    wait(match, hours=2, minutes=31)
    assert "Cumple de Ana Gil" in page(luis)
    if left_first:
        ok(ana.post(f"{match.path}leave/"))
    delete(ana)

    assert titles(luis) == [None]
    for text in (page(luis), mailed()):
        assert "It is about time for your game" in text
        assert "Ana Gil" not in text


def test_a_title_follows_its_author_into_a_rematch_and_an_account():
    guest, ana, luis = person(is_guest=True), person(), person()
    first = Match(guest, luis, title="Mi cumple")
    first.resign(guest)
    ok(luis.post(f"{first.path}rematch/"))
    guests.adopt(guest.user, ana.user)
    assert list(Game.objects.values_list("title", flat=True)) == ["Mi cumple"] * 2
    delete(ana)
    assert list(Game.objects.values_list("title", flat=True)) == [""] * 2


def test_a_clubs_name_is_the_present_one_and_only_for_its_members():
    ana, luis = person(), person()
    club = ok(ana.post("clubs/", {"name": "La peña"}), 201)
    path = f"clubs/{club['id']}/"
    ok(luis.post(f"{path}join/", {"invite": club["invite"]}))
    ok(luis.patch(f"{path}members/{luis.username}/", {"notify": True}))
    ok(ana.post(f"{path}games/", {"seats": 2}), 201)
    post_announcements.run()
    ok(ana.patch(path, {"name": "El casino"}))
    assert titles(luis) == ["El casino"]
    ok(ana.delete(f"{path}members/{luis.username}/"), 204)
    assert titles(luis) == [None]
    assert "casino" not in page(luis)


def test_a_tournaments_name_is_the_one_that_a_moderator_gave_it():
    ana, luis = person(), person()
    cup = ok(ana.post("tournaments/", {"name": "Un insulto", "format": "league"}), 201)
    ok(luis.post(f"tournaments/{cup['id']}/join/"))
    ok(ana.post(f"tournaments/{cup['id']}/cancel/"))
    running.advance(Tournament.objects.get())
    Tournament.objects.update(name="Copa")
    assert titles(luis) == ["Copa"]


def test_an_upgrade_erases_the_stored_copies_and_finds_each_titles_author():
    ana, luis = person(), person()
    Match(ana, luis, title="Mi cumple")
    Game.objects.update(titled_by=None)
    tell(luis, "club_table", details={"title": "La peña", "club": "c1"})
    import_module("accounts.notifications.migrations.0010_erase_titles").erase_titles(apps, None)
    import_module("games.migrations.0009_find_title_authors").find_authors(apps, None)

    assert Notification.objects.get(type="club_table").details == {"club": "c1"}
    assert Game.objects.get().titled_by == ana.user
