"""A real game's reminder, with the clock moved on."""

import pytest

from games.clocks import deadlines
from tests.accounts.notifications.support import deliver, reader
from tests.support.games import Match

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("moved", [False, True])
def test_a_reminder_is_mailed_once_unless_the_player_has_moved(smtp, moved):
    match = Match(reader(), reader())
    late = match.on_turn
    deliver()
    match.let_pass(hours=18, minutes=1)
    deadlines.sweep()
    deadlines.sweep()
    if moved:
        match.play_turn()
    deliver()
    deliver()

    assert [each["type"] for each in late.read_all("notifications/")].count("reminder") == 1
    reminder = (
        f"Your time is running out against {match.players[late is match.players[0]].username}"
    )
    subjects = [mail["Subject"] for mail in smtp.to(late.address)[1:]]
    assert subjects == ([] if moved else [reminder])
