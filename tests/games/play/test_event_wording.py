"""The sentences of events. tests/browser/test_event_wording.py compares them with the table's."""

import pytest
from asgiref.sync import async_to_sync, sync_to_async

from games.play import moves
from games.play.tables import locked_table
from tests.support.callers import Caller, person, refusal
from tests.support.games import Match
from tests.support.sockets import by_token, deliver_messages, opened

pytestmark = pytest.mark.django_db


def worded(match, caller):
    return caller.read_all(f"{match.path}events/?text=true")


def test_only_who_drew_or_closed_is_told_the_card():
    match = Match(person(language="en"), person(language="en"), rules={"hands": 1})
    mover, rival = match.on_turn, match.off_turn
    match.pass_turn()
    match.play_to_the_end()
    mine, theirs = worded(match, mover), worded(match, rival)
    assert mine[2]["text"].startswith("You draw the ")
    assert mine[2]["text"].endswith(" from the stock.")
    assert theirs[2]["text"] == f"{mover.username} draws from the stock."
    assert worded(match, Caller())[2]["text"] == theirs[2]["text"]
    closings = {log[-3]["text"] for log in (mine, theirs)}
    assert closings - {f"{each.username} closes." for each in match.players} == {"You close."}
    assert all(event.pop("text") for event in mine)
    assert mine == match.events(mover)
    assert refusal(mover.get(f"{match.path}events/?text=maybe")) == (400, "invalid")


def test_the_end_says_who_won_and_why():
    ana, luis = person("Ana", language="en"), person("Luis", language="en")
    match, stopped = Match(ana, luis), Match(ana, luis)
    match.resign(luis)
    with locked_table(stopped.id) as table:
        moves.cancel(table, "operator")
    assert [event["text"] for event in worded(match, luis)] == [
        "The game has started.",
        "Hand 1 is dealt.",
        "You resign.",
        "Ana wins. Nobody else is left in the game.",
    ]
    assert worded(match, ana)[-1]["text"] == "You win! Nobody else is left in the game."
    assert worded(stopped, ana)[-1]["text"] == "The site cancelled this game, so nobody wins."


@pytest.mark.django_db(transaction=True)
def test_the_socket_words_old_and_new_events_for_each_caller(monkeypatch):
    match = Match(person(language="en"), person(language="es"))
    ana, luis = match.players
    match.pass_turn()

    @async_to_sync
    async def listen():
        deliver_messages(monkeypatch)
        async with (
            opened(match.path, "text=true", **by_token(ana)) as hers,
            opened(match.path, "text=true&language=en", **by_token(luis)) as his,
            opened(match.path, **by_token(ana)) as plain,
        ):
            await sync_to_async(match.pass_turn)()
            return [link.opening + await link.hear_all() for link in (hers, his, plain)]

    assert listen() == [worded(match, ana), worded(match, luis), match.events(ana)]


def test_a_hand_of_a_series_has_no_number_and_no_winner():
    hand = Match(at_once=2).hands[1]
    hand.play_to_the_end()
    texts = [event["text"] for event in worded(hand, hand.players[0])]
    assert (texts[1], texts[-1]) == ("The cards are dealt.", "This hand is over.")
