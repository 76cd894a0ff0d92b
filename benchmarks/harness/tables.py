"""What plays at a table: two people in a real game on our server, or the stock reference."""

import asyncio
import json
import random
import secrets
import time
from typing import Any, Self

from websockets.asyncio.client import ClientConnection

from benchmarks.harness.caller import Caller

GAMES = "/api/v1/games/"


class RealTable:
    """Two accounts, each with the game's socket open, play whole games one after another."""

    def __init__(self, players: list[Caller], rng: random.Random) -> None:
        self.players = players
        self.view: dict[str, Any] = {}
        self._rng = rng
        self._sockets: list[ClientConnection] = []
        self._listeners: list[asyncio.Task[None]] = []
        self._arrivals: dict[tuple[int, int], asyncio.Future[float]] = {}

    @classmethod
    async def open(cls, port: int, number: int) -> Self:
        names = [f"{cls.__name__[:4]}{number}{seat}" for seat in "ab"]
        players = [await cls._player(port, name) for name in names]
        table = cls(players, random.Random(number))
        await table.start_a_game()
        return table

    async def move(self) -> float:
        """Plays one move. Returns the seconds from sending it to the opponent's hearing of it."""
        if self.view["status"] != "playing":
            await self.start_a_game()
        seat, version = self.view["turn"], self.view["version"]
        arrival = self._arrivals[1 - seat, version + 1] = asyncio.Future()
        move = choose_move(self.view, self._rng) | {"version": version}
        began = time.perf_counter()
        await self._send(seat, move)
        return await asyncio.wait_for(arrival, 20) - began

    async def close(self) -> None:
        for socket in self._sockets:
            await socket.close()
        await asyncio.gather(*self._listeners)
        for player in self.players:
            player.hang_up()

    @staticmethod
    async def _player(port: int, name: str) -> Caller:
        return await Caller.sign_up(port, name)

    async def _send(self, seat: int, move: object, key: str = "") -> None:
        path = f"{GAMES}{self.view['id']}/moves/"
        self.view = await self.players[seat].call("POST", path, move, key)

    def _socket_paths(self) -> list[str]:
        return [f"games/{self.view['id']}/?after={self.view['version']}"]

    async def start_a_game(self) -> None:
        await self.close()
        host, guest = self.players
        game = (await host.call("POST", GAMES, {"seats": 2}))["id"]
        self.view = await guest.call("POST", f"{GAMES}{game}/join/", {})
        self._sockets, self._listeners = [], []
        for seat, player in enumerate(self.players):
            for path in self._socket_paths():
                self._sockets.append(socket := await player.socket(path))
                self._listeners.append(asyncio.create_task(self._listen(seat, socket)))

    async def _listen(self, seat: int, socket: ClientConnection) -> None:
        async for text in socket:
            message = json.loads(text)
            if "at" in message and (arrival := self._arrivals.pop((seat, message["number"]), None)):
                arrival.set_result(time.perf_counter())


class PageTable(RealTable):
    """Calls as the table's page does: with a cookie, and sockets that bring the views."""

    @staticmethod
    async def _player(port: int, name: str) -> Caller:
        player = await Caller.sign_up(port, name)
        await player.use_a_cookie(name)
        return player

    async def _send(self, seat: int, move: object, key: str = "") -> None:
        await super()._send(seat, move, secrets.token_hex(16))
        if self.view["turn"] != seat:
            at_the_table = self._sockets[(1 - seat) * len(self._socket_paths())]
            await at_the_table.send(json.dumps({"type": "seen", "version": self.view["version"]}))

    def _socket_paths(self) -> list[str]:
        return [
            f"{super()._socket_paths()[0]}&presence=1&view=1&language=es",
            f"me/?unread=true&next=1&except={self.view['id']}&after={2**31 - 1}",
        ]


class BotTable:
    """One account plays whole games against the hard bot."""

    def __init__(self, player: Caller, rng: random.Random) -> None:
        self._player, self._rng = player, rng
        self._view: dict[str, Any] = {"status": "finished"}

    async def reply(self) -> float:
        """Plays a turn. Returns the seconds from its last move to seeing the bot's turn over."""
        if self._view["status"] != "playing":
            self._view = await self._player.call("POST", GAMES, {"seats": 2, "bots": ["hard"]})
        game, began = f"{GAMES}{self._view['id']}/", time.perf_counter()
        while self._view["turn"] == 0:
            move, began = choose_move(self._view, self._rng), time.perf_counter()
            self._view = await self._player.call("POST", f"{game}moves/", move)
        while self._view["turn"] == 1:
            await self._player.call("GET", f"{game}events/?after={self._view['version']}&wait=30")
            self._view = await self._player.call("GET", game)
        return time.perf_counter() - began


class StockTable:
    """The reference has no sockets, so the time that it returns is that of the answer."""

    def __init__(self, port: int, number: int) -> None:
        self._caller = Caller(port, "Token baseline")
        self._path = f"/moves/{number + 1}/"

    async def move(self) -> float:
        began = time.perf_counter()
        await self._caller.call("POST", self._path, {"type": "draw"})
        return time.perf_counter() - began


def choose_move(view: dict[str, Any], rng: random.Random) -> dict[str, Any]:
    """Closes when it can, and else throws a loose card, so that hands and games come to an end."""
    if view["phase"] == "draw":
        return {"type": "draw", "source": "stock" if rng.random() < 0.8 else "discard"}
    if closes := [move for move in view["legal_moves"] if move["type"] == "close"]:
        return {"type": "close", "card": closes[0]["card"]}
    return {"type": "discard", "card": rng.choice(view["you"]["loose"] or view["you"]["hand"])}
