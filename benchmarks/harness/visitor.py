"""One player on a site of some size, in this process. Django must be set up before the import."""

import gc
import random
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.auth import tokens
from accounts.models import User
from benchmarks.harness import fill
from benchmarks.harness.tables import GAMES, choose_move
from chinchon_site.server.set_up import set_up_web_process
from games.clocks import deadlines
from games.contests import days, entering, opening
from games.contests.bot_games import moves_of_game
from games.contests.models import PAR
from games.models import Game
from games.play import moves
from games.play.tables import locked_table

OWN_FINISHED_GAMES = 60
OWN_GAMES_IN_PLAY = 10
OPEN_SHARE, PLAYING_SHARE = 0.06, 0.1


class Visitor:
    """She has the same games on a site of any size. What grows is everybody else's."""

    def __init__(self, games: int, players: int, entrants: int) -> None:
        set_up_web_process()
        self._rng = random.Random(1)
        self._ana, self._luis = (User.objects.get_or_create(username=n)[0] for n in ("ana", "luis"))
        self._callers = [
            Client(headers={"Host": "localhost", "Authorization": f"Bearer {tokens.issue(user)}"})
            for user in (self._ana, self._luis)
        ]
        self._browser = Client(headers={"Host": "localhost"})
        self._browser.force_login(self._ana)
        if not Game.objects.exists():
            self._fill(games, players)
        self._play_the_daily_deals(entrants)
        self._view = self._start()
        self.actions = self._actions()
        gc.freeze()

    def time(self, action: str, repeats: int) -> tuple[float, float]:
        """Milliseconds each, by the clock and of this process's CPU."""
        clock, cpu = time.perf_counter(), time.process_time()
        for _ in range(repeats):
            self.actions[action]()
        clock, cpu = time.perf_counter() - clock, time.process_time() - cpu
        return 1000 * clock / repeats, 1000 * cpu / repeats

    def _actions(self) -> dict[str, Callable[[], object]]:
        ana, rankings = self._callers[0], "/api/v1/rankings/"
        routes = {
            "my games": f"{GAMES}?player=ana",
            "my turn": f"{GAMES}?my_turn=true",
            "lobby": f"{GAMES}?status=open",
            "history": "/api/v1/players/ana/games/",
            "rankings, first page": rankings,
            "rankings, a deep page": _get(ana, f"{rankings}?around=ana").json()["next"],
            "rankings, my row": f"{rankings}?around=ana",
            "rankings, search for a name": f"{rankings}?search=ana",
            "rankings, search finding 11%": f"{rankings}?search=jugador1",
            "rankings, search finding 1%": f"{rankings}?search=dor12",
            "rankings, search finding 0.1%": f"{rankings}?search=dor123",
            "contest, standings": "/api/v1/contests/daily/standings/",
            "contest, my result": "/api/v1/contests/daily/result/",
        }
        pages = {
            "home page": "/",
            "my games page": "/games/",
            "lobby page": "/lobby/",
            "history page": "/players/ana/games/",
            "rankings page": "/rankings/",
            "contest page": "/contests/daily/",
        }
        return {
            "a move": self._move,
            "sweep, one reminder due": self._sweep,
            **{name: partial(_get, ana, path) for name, path in routes.items()},
            **{name: partial(_get, self._browser, path) for name, path in pages.items()},
        }

    def _fill(self, games: int, players: int) -> None:
        for _ in range(OWN_FINISHED_GAMES):
            self._post(0, f"{self._start()['id']}/moves/", {"type": "resign"})
        playing = [self._start() for _ in range(OWN_GAMES_IN_PLAY)][-1]
        self._view = self._start()
        while self._view["status"] == "playing":
            self._move()
        opened = self._post(0, "", {"seats": 2})
        if connection.vendor == "sqlite":
            connection.cursor().execute("PRAGMA cache_size = -1000000")  # For the fill only.
        fill.add_players(self._ana, players)
        ends = [0, int(games * OPEN_SHARE), int(games * (OPEN_SHARE + PLAYING_SHARE)), games]
        for place, view in enumerate((opened, playing, self._view)):
            fill.add_games(
                Game.objects.get(pk=view["id"]), range(*ends[place : place + 2]), players
            )
        if connection.vendor == "postgresql":
            connection.cursor().execute("VACUUM ANALYZE")  # As it would soon do by itself.
        connection.close()

    def _play_the_daily_deals(self, entrants: int) -> None:
        """A site that was kept from another day gets today's crowd too."""
        contest = opening.daily(days.today())
        table, dealt = entering.enter(contest, self._ana)
        if dealt:
            entering.enter_bots(contest.pk)
            with locked_table(table.game.id) as table:
                moves.play_out(table, moves_of_game(("easy", PAR), table.rules, table.seed))
            fill.add_entrants(contest.entries.get(user=self._ana), entrants)
            if connection.vendor == "postgresql":
                connection.cursor().execute("ANALYZE contests_entry")

    def _start(self) -> Any:
        return self._post(1, f"{self._post(0, '', {'seats': 2})['id']}/join/", {})

    def _move(self) -> None:
        if self._view["status"] != "playing":
            self._view = self._start()
        move = choose_move(self._view, self._rng)
        self._view = self._post(self._view["turn"], f"{self._view['id']}/moves/", move)

    def _sweep(self) -> None:
        Game.objects.filter(pk=self._view["id"]).update(remind_at=timezone.now())
        deadlines.sweep()

    def _post(self, seat: int, path: str, body: object) -> Any:
        response = self._callers[seat].post(GAMES + path, body, "application/json")
        assert response.status_code < 300, response.content
        return response.json()


def _get(client: Client, path: str) -> Any:
    response = client.get(path)
    assert response.status_code == 200, (path, response.status_code)
    return response
