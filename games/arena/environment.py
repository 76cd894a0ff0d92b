"""Chinchón as a PettingZoo AEC environment. It needs the extra `research`.

>>> table = env(bots=["easy"], preset="corta")
>>> table.reset(seed=7)
>>> table.agents, table.last()[0]["action_mask"].nonzero()[0].tolist()
(['player_0'], [0, 1])
"""

import operator
import random
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from games.bots.levels import Bot
from games.bots.memory import Events
from games.engine.cards import codes
from games.engine.events import Event
from games.engine.game import Step, apply, start
from games.engine.moves import Move, Refusal, move_to_dict
from games.engine.rules import build_rules
from games.engine.shuffle import Seed
from games.engine.sight import view_of
from games.engine.standings import MOST_SEATS, SEAT_COUNTS
from games.engine.view import View

from .observations import BOUND, MOVES, action_mask, action_of, observation, size_of
from .players import find_bot

__all__ = ["MOVES", "ChinchonEnv", "action_of", "env"]


class ChinchonEnv(AECEnv):  # type: ignore[misc]
    """An episode is one game. `bots` take the last seats, and `player_N` is the agent in seat N.

    A bot is a name, as in the arena, or a function of a view and the hand's events.
    """

    metadata = {
        "name": "chinchon_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        seats: int | None = None,
        preset: str = "tradicional",
        rules: Mapping[str, Any] | None = None,
        bots: Sequence[str | Bot] = (),
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if isinstance(bots, str):
            raise ValueError(f"bots is a list, with one for each of their seats: [{bots!r}]")
        self.seats = max(2, len(bots) + 1) if seats is None else seats
        if self.seats not in SEAT_COUNTS or len(bots) >= self.seats:
            raise ValueError(f"a game needs 2 to {MOST_SEATS} seats, and one of them for an agent")
        if render_mode not in (None, *self.metadata["render_modes"]):  # type: ignore[misc]
            raise ValueError(f"render_mode is None, 'ansi' or 'human', not {render_mode!r}")
        self.rules = build_rules(preset, rules or {}, self.seats)
        self.render_mode = render_mode
        agents = self.seats - len(bots)
        self._bots = {
            seat: find_bot(bot) if isinstance(bot, str) else bot
            for seat, bot in enumerate(bots, agents)
        }
        self._seat_of = {f"player_{seat}": seat for seat in range(agents)}
        self.possible_agents = list(self._seat_of)
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(len(MOVES)) for agent in self._seat_of}
        size = size_of(self.seats, self.rules.decks)
        self.observation_spaces = {agent: _space(size) for agent in self._seat_of}
        self._chance = random.Random()
        self._log: list[Event] = []

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed fixes this game's shuffles, and those of the resets without one that follow."""
        if seed is not None:
            self._chance.seed(operator.index(seed))
        self._deal()
        # Under some rules a bot can end it before any agent has had a choice.
        while any(map(self._is_done, self._seat_of.values())):
            self._deal()
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._select_agent()

    def step(self, action: int | None) -> None:
        """Raises ValueError, and changes nothing, if the mask does not allow the action."""
        if not self.agents:
            raise RuntimeError("no game is being played: call reset()")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < len(MOVES):
            raise ValueError(f"an action is a number from 0 to {len(MOVES) - 1}, not {action!r}")
        standings = self._state.standings
        self._play(self._seat_of[self.agent_selection], MOVES[action])
        self._play_bots()
        self._select_agent()
        if self._state.standings is not standings:
            self._settle()

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        return {"observation": observation(view), "action_mask": action_mask(view)}

    def view(self, agent: str) -> View:
        """All that the agent may know now, for features of your own."""
        return view_of(self._state, self._seat_of[agent])

    def events(self, agent: str) -> Events:
        """The current hand as the agent saw it. With `view`, this is what a bot gets."""
        return self._seen_by(self._seat_of[agent])

    def render(self) -> str | None:
        """The table as the selected agent sees it."""
        view = self.view(self.agent_selection)
        text = (
            f"Hand {view.hand_number}, totals {list(view.totals)}, stock {view.stock}, "
            f"pile {' '.join(codes(view.discards[-1:])) or 'empty'}. "
            f"{self.agent_selection} holds {' '.join(codes(view.hand))}."
        )
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """It holds nothing to release."""

    def _deal(self) -> None:
        self._seed = Seed(self._chance.randbytes(32), ("",) * self.seats)
        self._take(start(self.rules, self.seats, self._seed))
        self._play_bots()

    def _play(self, seat: int, move: Move) -> None:
        try:
            self._take(apply(self._state, seat, move, self._seed))
        except Refusal as refusal:
            named = " ".join(move_to_dict(move).values())
            raise ValueError(f"seat {seat} cannot {named}: {refusal.code}") from None

    def _take(self, step: Step) -> None:
        self._state = step.state
        for event in step.events:
            if event.type == "dealt":
                self._log.clear()
            self._log.append(event)

    def _play_bots(self) -> None:
        """Until an agent is on turn, or none is left in the game."""
        while (seat := self._state.turn) is not None and seat in self._bots:
            if all(map(self._is_done, self._seat_of.values())):
                return
            self._play(seat, self._bots[seat](view_of(self._state, seat), self._seen_by(seat)))

    def _seen_by(self, seat: int) -> Events:
        return tuple(event.seen_by(seat) for event in self._log)

    def _is_done(self, seat: int) -> bool:
        return self._state.turn is None or self._state.is_out(seat)

    def _select_agent(self) -> None:
        if (seat := self._state.turn) is not None and seat not in self._bots:
            self.agent_selection: str = self.possible_agents[seat]
        if self.render_mode == "human":
            self.render()

    def _settle(self) -> None:
        """Rewards those who are done. Later hands cannot change the place of one who is out."""
        standings = self._state.standings
        places = standings.result.places if standings.result else standings.ranking()
        for agent in self.agents:
            if self._is_done(seat := self._seat_of[agent]):
                lead = sum((place > places[seat]) - (place < places[seat]) for place in places)
                self.rewards[agent] = self._cumulative_rewards[agent] = lead / (self.seats - 1)
                self.terminations[agent] = True
                self.infos[agent] = {"place": places[seat], "total": standings.totals[seat]}
        self._deads_step_first()


# PettingZoo's name for what makes an environment.
env = ChinchonEnv


def _space(size: int) -> spaces.Dict:
    return spaces.Dict(
        {
            "observation": spaces.Box(-BOUND, BOUND, (size,), np.float32),
            "action_mask": spaces.Box(0, 1, (len(MOVES),), np.int8),
        }
    )
