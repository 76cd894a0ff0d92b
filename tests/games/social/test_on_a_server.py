"""Races and sockets."""

import json

from tests.games.social.helpers import challenge, finished, ids
from tests.support.callers import ok, sign_up
from tests.support.games import Match
from tests.support.server import at_once

ROUNDS = 3


def test_when_both_ask_for_a_rematch_at_once_there_is_one_table(server):
    players = [sign_up(server), sign_up(server)]
    for _ in range(ROUNDS):
        path = f"{finished(*players).path}rematch/"
        views = at_once(lambda player, path=path: ok(player.post(path)), players * 2)
        [game] = {view["id"] for view in views}
        assert ok(players[0].get(f"games/{game}/"))["status"] == "playing"
    assert len(ids(players[0], f"games/?player={players[0].username}")) == 2 * ROUNDS


def test_a_challenge_accepted_as_it_is_withdrawn_is_one_or_the_other(server):
    host, rival = sign_up(server), sign_up(server)
    for _ in range(ROUNDS):
        game = challenge(host, rival)
        calls = [(host, f"games/{game}/leave/"), (rival, f"challenges/{game}/accept/")]
        codes = at_once(lambda call: call[0].post(call[1]).status_code, calls)
        outcome = (*codes, ok(rival.get(f"games/{game}/"))["status"])
        assert outcome in [(200, 409, "cancelled"), (409, 200, "playing")]


def test_only_those_who_may_read_a_line_hear_of_it(server):
    writer, reader, muter, spectator = (sign_up(server) for _ in range(4))
    match = Match(writer, reader, muter)
    ok(muter.put(f"players/{writer.username}/mute/"), 204)
    path = f"{match.path}?after={match.view()['version']}"
    with (
        server.socket(path, reader.token) as readers,
        server.socket(path, muter.token) as muters,
        server.socket(path, spectator.token) as spectators,
    ):
        line = ok(writer.post(f"{match.path}chat/", {"text": "hola"}), 201)
        assert json.loads(readers.recv(20)) == {"type": "chat", "line": line["id"]}
        match.resign(writer)
        for socket in (muters, spectators):
            assert json.loads(socket.recv(20))["type"] == "resigned"
