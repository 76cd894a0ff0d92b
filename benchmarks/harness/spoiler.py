"""One caller who asks for all that the rates allow, of whatever costs a site the most."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from benchmarks.harness.caller import PASSWORD, Caller, Throttled

# On loopback too, but not where the bystanders call from.
ADDRESS = "127.0.0.2"
# Of guests, and of new members. That many use up all that their kind shares.
ACCOUNTS = 10
# Ten such games use up the moves that a kind shares.
MOVES_A_GAME = 232
API = "/api/v1/"
# Hardly anyone can close or go out, so every hand is long.
ENDLESS = {"limit": 500, "close_loose_cards": 0, "chinchon": -25}
NAMES = [f"{'Entrant':x<16}{number:04}" for number in range(256)]


class Account:
    """Each of its habits runs by itself, on a connection of its own, until it is refused."""

    def __init__(self, port: int, token: str, bots: str, granted: Counter[str]) -> None:
        self._port, self._token, self._bots, self._granted = port, token, bots, granted
        self._callers: dict[object, Caller] = {}

    async def call(self, what: str, method: str, path: str, body: object = None) -> Any:
        new = Caller(self._port, self._token and f"Bearer {self._token}", ADDRESS)
        caller = self._callers.setdefault(asyncio.current_task(), new)
        answer = await caller.call(method, API + path, body, secrets.token_hex(16))
        self._granted[what] += 1
        return answer

    async def open_table(self, **terms: object) -> Any:
        terms = {"seats": 8, "bots": [self._bots] * 7, "rules": ENDLESS} | terms
        return await self.call("tables", "POST", "games/", terms | {"nonce": secrets.token_hex(32)})

    async def give_orders(self) -> None:
        """Then it leaves a game that has ended to be reviewed, and any other to its bots."""
        view = await self.open_table()
        game = f"games/{view['id']}/"
        while True:
            orders = {"hand_number": view["hand_number"], "close": False}
            view = await self.call("orders", "PUT", f"{game}orders/", orders)
            if view["status"] == "finished":
                await self.call("reviews", "POST", f"{game}review/")
            if view["status"] == "finished" or view["you"]["orders"]:
                return

    async def walk_away(self) -> None:
        game = f"games/{(await self.open_table())['id']}/"
        await self.call("moves", "POST", f"{game}moves/", {"type": "resign"})

    async def play(self, rival: "Account") -> None:
        """With no bots, so that it goes on when `work` is used up. Both then ask for a review."""
        game = f"games/{(await self.open_table(seats=2, bots=[]))['id']}/"
        view = await rival.call("joins", "POST", f"{game}join/", {})
        for _ in range(MOVES_A_GAME):
            move = {"type": "draw", "source": "stock"}
            if view["phase"] == "discard":
                move = {"type": "discard", "card": view["you"]["drawn"]}
            view = await (self, rival)[view["turn"]].call("moves", "POST", f"{game}moves/", move)
        await self.call("moves", "POST", f"{game}moves/", {"type": "resign"})
        for player in (self, rival):
            await player.call("reviews", "POST", f"{game}review/")

    async def open_a_guest(self) -> str:
        return str((await self.call("accounts", "POST", "guests/"))["token"])

    async def sign_up(self) -> str:
        member = {"username": f"spoiler{secrets.randbelow(10**9)}", "password": PASSWORD}
        return str((await self.call("accounts", "POST", "accounts/", member))["token"])

    async def enter_a_contest(self) -> None:
        rules = {"close_loose_cards": 0, "hands": 10}
        contest = await self.call("contests", "POST", "contests/", {"rules": rules})
        await self.call("entries", "POST", f"contests/{contest['id']}/play/", {})

    async def chat(self) -> None:
        game = (await self.open_table(seats=2, bots=[]))["id"]
        while True:
            line = {"text": secrets.token_hex(150)}
            await self.call("lines", "POST", f"games/{game}/chat/", line)

    async def keep_a_pad(self) -> None:
        pad = await self.call("pads", "POST", "scorepads/", {"names": NAMES[:8]})
        for _ in range(5):
            await self.call("hands", "POST", f"scorepads/{pad['key']}/hands/", {"points": [1] * 8})

    async def call_a_tournament(self) -> None:
        terms = {"name": "Open", "format": "swiss", "in_person": True, "names": "\n".join(NAMES)}
        path = (
            f"tournaments/{(await self.call('tournaments', 'POST', 'tournaments/', terms))['id']}/"
        )
        await self.call("starts", "POST", f"{path}start/", {})


async def until_refused(habit: Callable[[], Awaitable[object]]) -> None:
    with suppress(Throttled):
        while True:
            await habit()


async def spoil(port: int, aim: str, seconds: float) -> Counter[str]:
    """What it was granted. `aim` is a level of bots, or `contests` or `tournaments`."""
    granted: Counter[str] = Counter()
    level = "easy" if aim in ("contests", "tournaments") else aim
    stranger = Account(port, "", level, granted)

    async def use(new_token: Callable[[], Awaitable[str]], *, members: bool) -> None:
        accounts = [Account(port, await new_token(), level, granted) for _ in range(ACCOUNTS)]
        habits: list[Callable[[], Awaitable[object]]] = [new_token]
        for one, rival in zip(accounts, reversed(accounts), strict=True):
            aimed = {
                "contests": one.enter_a_contest,
                "tournaments": one.call_a_tournament if members else one.walk_away,
            }
            habits += [partial(one.play, rival), one.chat, one.keep_a_pad]
            habits.append(aimed.get(aim, one.give_orders))
        await asyncio.gather(*map(until_refused, habits))

    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await asyncio.gather(
                use(stranger.open_a_guest, members=False),
                use(stranger.sign_up, members=True),
                until_refused(stranger.keep_a_pad),
                asyncio.sleep(seconds),
            )
    return granted
