"""Real games, played through the API."""

import os
import time
from collections import Counter
from datetime import UTC, datetime, timedelta

from django.db.models import F

from games.bots.plain import plain_move
from games.engine.moves import move_to_dict
from games.engine.sight import view_of
from games.models import Game
from games.play.tables import Table
from tests.support.callers import ok, person

DRAW = {"type": "draw", "source": "stock"}
_tables_opened = Counter()


def _own_seed():
    """Names a seed by the running test and its count of tables: see seeded_site.py."""
    if not (test := os.environ.get("PYTEST_CURRENT_TEST")):
        return {}
    _tables_opened[test] += 1
    return {"X-Test-Seed": f"{test} {_tables_opened[test]}"}


class Match:
    """A game whose people are `players`, by seat. It starts if they and the bots fill it."""

    def __init__(self, *players, **terms):
        self.players = players or (person(), person())
        terms.setdefault("seats", len(self.players) + len(terms.get("bots", ())))
        opened = ok(self.players[0].post("games/", terms, headers=_own_seed()), 201)
        self.id, self.invite = opened["id"], opened.get("invite")
        self.path = f"games/{self.id}/"
        for player in self.players[1:]:
            ok(player.post(f"{self.path}join/", {"invite": self.invite}))

    @classmethod
    def resume(cls, game_id, *players):
        match = cls.__new__(cls)
        match.id, match.path, match.players = game_id, f"games/{game_id}/", players
        return match

    def view(self, caller=None):
        return ok((caller or self.players[0]).get(self.path))

    def events(self, caller=None, after=0):
        return (caller or self.players[0]).read_all(f"{self.path}events/?after={after}")

    @property
    def hands(self):
        """A match for each hand of a series."""
        return [Match.resume(each, *self.players) for each in self.view()["series"]["games"]]

    @property
    def on_turn(self):
        return self.players[self.view()["turn"]]

    @property
    def off_turn(self):
        on_turn = self.on_turn
        return next(player for player in self.players if player is not on_turn)

    @property
    def hours_left(self):
        left = datetime.fromisoformat(self.view()["deadline"]) - datetime.now(UTC)
        return round(left / timedelta(hours=1), 1)

    def move(self, player, move, **options):
        return player.post(f"{self.path}moves/", move, **options)

    def resign(self, player):
        return ok(self.move(player, {"type": "resign"}), 201)

    def play_move(self):
        """One sensible move by whoever is on turn. Returns their view."""
        player = self.on_turn
        return ok(self.move(player, self._choose(player)), 201)

    def play_turn(self):
        if self.view()["phase"] == "draw":
            self.play_move()
        return self.play_move()

    def pass_turn(self):
        """Draws from the stock and throws that card, which never ends a hand by closing."""
        player = self.on_turn
        drawn = ok(self.move(player, DRAW), 201)["you"]["drawn"]
        return ok(self.move(player, {"type": "discard", "card": drawn}), 201)

    def play_until(self, done):
        """Plays until `done(view)` or the end. Thinking bots must be played by a real server."""
        view = self.view()
        while view["status"] == "playing" and not done(view):
            if view["players"][view["turn"]]["bot"]:
                time.sleep(0.02)  # Asking without a pause would take the CPU from the bot.
                view = self.view()
            elif view["turn"] == 0:  # The view is the first player's, and so is the answer.
                view = ok(self.move(self.players[0], self._choose(self.players[0], view)), 201)
            else:
                player = self.players[view["turn"]]
                ok(self.move(player, self._choose(player)), 201)
                view = self.view()
        return view

    def play_to_the_end(self):
        return self.play_until(lambda view: False)

    def _choose(self, player, view=None):
        if player.server:
            return sensible_move(view or self.view(player))
        state = self.table.state
        return move_to_dict(plain_move(view_of(state, state.turn)))

    def notices(self, player):
        """The types of a player's notifications about this game, oldest first."""
        return [row["type"] for row in player.read_all("notifications/") if row["game"] == self.id]

    # The rest needs the game to be in this process's database.

    @property
    def table(self):
        return Table.load(self.id)

    def let_pass(self, **duration):
        """Moves the game's due times into the past, as if that much time had gone by."""
        columns = ("clock_from", "deadline", "remind_at", "expires_at")
        earlier = {column: F(column) - timedelta(**duration) for column in columns}
        Game.objects.filter(pk=self.id).update(**earlier)


def sensible_move(view):
    """A move from the API's view alone: take what pairs up, close at once, throw what is alone."""
    you, moves = view["you"], view["legal_moves"]
    if view["phase"] == "draw":
        useful = _partners(view["discard_top"], you["loose"]) >= 2 and view["version"] % 5
        return {"type": "draw", "source": "discard" if useful else "stock"}
    if closes := [move for move in moves if move["type"] == "close"]:
        return min(closes, key=lambda move: move["points"])
    loose = [move for move in moves if move["card"] in you["loose"]] or moves
    return min(
        loose, key=lambda move: (_partners(move["card"], you["loose"]), -_rank(move["card"]))
    )


def _rank(card):
    number = 0 if card[0] == "j" else int(card[:-1])
    return number - 2 if number >= 10 else number


def _partners(card, hand):
    same_number = sum(other != card and _rank(other) == _rank(card) for other in hand)
    next_to_it = sum(
        other[-1] == card[-1] and abs(_rank(other) - _rank(card)) == 1 for other in hand
    )
    return max(same_number, next_to_it)
