import pytest

from accounts.signals import account_closing, guest_adopted
from tests.support.callers import person
from tests.support.games import Match

pytestmark = pytest.mark.django_db


def test_closing_an_account_resigns_its_games_and_leaves_its_tables():
    ana = person()
    playing, waiting, already_out = (
        Match(ana, person()),
        Match(ana, seats=2),
        Match(ana, person(), person()),
    )
    already_out.resign(ana)
    account_closing.send(None, user=ana.user)

    assert playing.view(playing.players[1])["winners"] == [1]
    assert waiting.table.game.status == "cancelled"
    assert already_out.table.game.status == "playing"


def test_a_guests_games_follow_them_but_never_give_anyone_two_hands():
    guest, ana = person(is_guest=True), person()
    alone, together = Match(guest, bots=["easy"]), Match(guest, ana)
    guest_adopted.send(None, guest=guest.user, user=ana.user)

    assert alone.view(ana)["you"]["seat"] == 0
    assert alone.id in [game["id"] for game in ana.read_all("games/?my_turn=true")]
    assert [seat.user for seat in together.table.seats] == [guest.user, ana.user]
