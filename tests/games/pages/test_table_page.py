"""What the server puts in the table's page, and who is told of presence."""

import asyncio
import json
import re
from functools import partial

import pytest
from django.test import Client

from chinchon_site.core import pubsub
from games.engine.cards import codes
from games.sockets import presence
from tests.support.callers import person, sign_up
from tests.support.games import Match


def visit(match, caller=None, query=""):
    browser = Client()
    if caller:
        browser.force_login(caller.user)
    return browser.get(f"/games/{match.id}/{query}")


def cards_in(page):
    return set(re.findall(r'"(\d{1,2}[oceb])"', page.content.decode()))


@pytest.mark.django_db
def test_the_page_holds_no_hidden_card_and_marks_nothing_seen():
    match = Match()
    match.move(match.on_turn, {"type": "draw", "source": "stock"})
    table = match.table
    face_up = set(codes(table.state.discards))
    for seat, player in enumerate(match.players):
        page = visit(match, player)
        assert cards_in(page) == face_up | set(codes(table.state.hands[seat]))
        assert table.game.seed not in page.content.decode()
        assert "no-store" in page.headers["Cache-Control"]
        assert match.view(player)["you"]["seen"] == 0
    assert cards_in(visit(match)) == cards_in(visit(match, person())) == face_up


@pytest.mark.django_db
def test_a_private_game_cannot_be_watched_even_with_its_invitation():
    match = Match(private=True)
    assert visit(match, match.players[1]).status_code == 200
    assert visit(match, person()).status_code == 404
    late = visit(match, person(), f"?invite={match.invite}")
    assert (late.status_code, cards_in(late)) == (200, set())
    assert "games/too_late.html" in [template.name for template in late.templates]


def test_only_sockets_that_ask_hear_of_presence(server):
    match = Match(sign_up(server), sign_up(server))
    address = f"{match.path}?after={match.view()['version']}"

    def hear(socket):
        return json.loads(socket.recv(timeout=20))

    with (
        server.socket(address, match.players[0].token) as program,
        server.socket(f"{address}&presence=1") as spectator,
    ):
        assert hear(spectator) == {"type": "presence", "seats": []}
        with server.socket(f"{address}&presence=1", match.players[1].token):
            assert hear(spectator)["seats"] == [1]
            with server.socket(f"{address}&presence=1") as newcomer:
                assert [1] in (hear(newcomer)["seats"] for _ in range(2))
        assert hear(spectator)["seats"] == []
        match.play_move()
        assert hear(program)["type"] == "drew"


def test_a_process_that_falls_silent_is_forgotten(monkeypatch):
    monkeypatch.setattr(presence, "BEAT_SECONDS", 0.1)

    async def watch():
        told = asyncio.Queue()

        def wake():
            told.put_nowait(presence._rooms["game"].seats)

        room = presence.Room.enter("game", 0, wake)
        pubsub.deliver("presence.game", {"from": "a dead process", "seats": [1], "asks": False})
        heard = [await told.get() for _ in range(3)]
        room.leave(wake)
        return heard

    assert asyncio.run(asyncio.wait_for(watch(), 20)) == [[0], [0, 1], [0]]


def test_spectators_come_and_go_without_waking_anybody():
    async def watch():
        woken = []
        player, *wakes = (partial(woken.append, number) for number in range(4))
        room = presence.Room.enter("game", 0, player)
        woken.clear()
        for wake in wakes:
            presence.Room.enter("game", None, wake)
        for wake in wakes:
            room.leave(wake)
        room.leave(player)
        return woken

    assert asyncio.run(watch()) == []
