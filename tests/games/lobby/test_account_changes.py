import pytest

from accounts.notifications import endpoints
from accounts.services import closing, guests
from accounts.services.signals import (
    pre_account_closing,
    pre_guest_adopted,
)
from chinchon_site.core.refusals import NotAuthenticated
from games.clocks.deadlines import sweep
from games.engine.rules import TRADITIONAL
from games.house_rules import saved
from games.lobby import seating
from games.lobby.creation import open_table
from games.lobby.terms import Terms
from games.play import vacations
from tests.support.callers import ok, person
from tests.support.games import Match

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


def test_closing_an_account_resigns_its_games_and_leaves_its_tables():
    ana = person()
    playing, waiting, already_out = (
        Match(ana, person()),
        Match(ana, seats=2),
        Match(ana, person(), person()),
    )
    already_out.resign(ana)
    pre_account_closing.send(None, user=ana.user)

    assert playing.view(playing.players[1])["winners"] == [1]
    assert waiting.table.game.status == "cancelled"
    assert already_out.table.game.status == "playing"


def test_a_guests_games_follow_them_but_never_give_anyone_two_hands():
    guest, ana = person(is_guest=True), person()
    alone, together = Match(guest, bots=["easy"]), Match(guest, ana)
    pre_guest_adopted.send(None, guest=guest.user, user=ana.user)

    assert alone.view(ana)["you"]["seat"] == 0
    assert alone.id in [game["id"] for game in ana.read_all("games/?my_turn=true")]
    assert [seat.user for seat in together.table.seats] == [guest.user, ana.user]


def on_a_guests_turn():
    guest = person(is_guest=True)
    match = Match(guest, person())
    if match.on_turn is not guest:
        match.pass_turn()
    return guest, match


@pytest.mark.parametrize(("hours", "told"), [(1, ["your_turn"]), (20, ["your_turn", "reminder"])])
def test_a_turn_that_waited_for_the_guest_is_told_to_the_account(hours, told):
    (guest, match), ana = on_a_guests_turn(), person()
    match.let_pass(hours=hours)
    sweep()
    guests.adopt(guest.user, ana.user)

    assert match.notices(ana) == told
    match.players = (ana, match.players[1])
    match.pass_turn()
    assert ok(ana.get("notifications/unread/"))["count"] == 0


@pytest.mark.parametrize("guest_is_away", [True, False])
def test_a_guests_clock_follows_the_accounts_vacation(guest_is_away):
    (guest, match), ana = on_a_guests_turn(), person()
    ok((guest if guest_is_away else ana).put("me/vacation/"))
    guests.adopt(guest.user, ana.user)
    match.players = (ana, match.players[1])

    assert (match.view()["deadline"] is not None) == guest_is_away
    ok(ana.delete("me/vacation/"))
    assert match.hours_left == 24


def test_signing_in_does_not_seat_a_blocked_player_at_my_open_table():
    ana, guest, pest = person(), person(is_guest=True), person()
    ok(ana.put(f"players/{pest.username}/block/"), 204)
    match = Match(ana, guest, seats=3)
    guests.adopt(guest.user, pest.user)

    assert [player["username"] for player in match.view()["players"]] == [ana.username]


def test_a_request_overtaken_by_the_deletion_of_its_account_leaves_nothing():
    ana, table = person().user, Match(person(), seats=2)
    closing.close_account(ana)
    for late in (
        lambda: seating.join(ana, table.id),
        lambda: open_table(ana, Terms()),
        lambda: vacations.start(ana),
        lambda: saved.save(ana, "Casa de Ana", TRADITIONAL),
        lambda: endpoints.add_webhook(ana, "https://ana.example/hook"),
    ):
        with pytest.raises(NotAuthenticated):
            late()


def test_a_challenge_to_a_guest_is_told_to_the_account_unless_there_is_a_block():
    ana, guest, friend, pest = person(), person(is_guest=True), person(), person()
    ok(ana.put(f"players/{pest.username}/block/"), 204)
    welcome, unwelcome = (
        Match.resume(ok(host.post("challenges/", {"username": guest.username}), 201)["id"], host)
        for host in (friend, pest)
    )
    guests.adopt(guest.user, ana.user)

    assert (welcome.notices(ana), unwelcome.notices(ana)) == (["challenge"], [])
    assert unwelcome.view()["status"] == "cancelled"
