import json

import pytest
from websockets.exceptions import InvalidStatus

from tests.games.tournaments.helpers import Cup
from tests.support.callers import sign_up


def test_a_player_is_told_of_their_table_and_a_stranger_of_nothing(server):
    ana, luis, stranger = (sign_up(server) for _ in range(3))
    cup = Cup(players=[ana, luis], organiser=ana, private=True)
    with pytest.raises(InvalidStatus, match="404"), server.socket(cup.path, stranger.token):
        pass
    with server.socket(f"{cup.path}?only=mine", luis.token) as socket:
        assert json.loads(socket.recv(10))["game"] is None
        cup.start()
        while not (game := json.loads(socket.recv(10))["game"]):
            pass
    assert game == cup.open_tables()[0]["game"]
