"""Simulated entrants of the daily deals, honest or not. Each is handed the stock, top first."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from random import Random

from games.bots.hard import best_of, hard_move, move_values
from games.bots.levels import BOTS
from games.bots.memory import Events, recall
from games.bots.position import Position
from games.engine.cards import Card, cards_in, with_card, without_card
from games.engine.melds import solver_for
from games.engine.moves import Discard, Draw, Move
from games.engine.rules import TRADITIONAL
from games.engine.view import View

Stock = tuple[Card, ...]
Player = Callable[[View, Events, Stock, Random], Move]

RULES = TRADITIONAL.for_hands(5)
SOLVER = solver_for(RULES)
# A scout's reckoning, in points: of one more turn, and of a hand that cannot close.
TURN, UNCLOSED = 6, 10


def bot(level: str, view: View, events: Events, stock: Stock, random: Random) -> Move:
    return BOTS[level](view, events)


def strong(view: View, events: Events, stock: Stock, random: Random) -> Move:
    """Thinks as `hard` does, but misjudges each move by about half a point."""
    values = move_values(Position(view, recall(view, events)))
    return best_of({move: value + random.gauss(0, 0.6) for move, value in values.items()})


def copier(own_share: float, view: View, events: Events, stock: Stock, random: Random) -> Move:
    """Copies `hard`, except for a share of moves that it chooses as `medium` would."""
    return BOTS["medium" if random.random() < own_share else "hard"](view, events)


def scout(turns: int, view: View, events: Events, stock: Stock, random: Random) -> Move:
    """Plans with its next draws, supposing that the rival will draw from the stock."""
    if view.closes or not stock:
        return hard_move(view, events)
    coming = stock[1::2][:turns]
    if view.phase == "draw":
        taking = _outlook(view.hand, (view.discards[-1], *coming))
        drawing = _outlook(view.hand, stock[::2][: turns + 1])
        return Draw("discard" if taking < drawing else "stock")
    kept = {card: without_card(view.hand, card) for card in view.throwable}
    return Discard(
        min(kept, key=lambda card: (_outlook(kept[card], coming), SOLVER.loose_points(kept[card])))
    )


def glancer(view: View, events: Events, stock: Stock, random: Random) -> Move:
    """Plays as `strong` does, and uses the stock's top card only to choose where to draw."""
    if view.phase != "draw" or not stock:
        return strong(view, events, stock, random)
    memory = recall(view, events)
    drawn = replace(view, hand=with_card(view.hand, stock[0]), drawn=stock[0], phase="discard")
    known = max(move_values(Position(drawn, memory)).values())
    return best_of(move_values(Position(view, memory)) | {Draw("stock"): known})


@lru_cache(100_000)
def _outlook(seven: int, coming: Stock) -> int:
    if closing := SOLVER.closing(seven):
        return closing.points
    if not coming:
        return UNCLOSED + SOLVER.loose_points(seven)
    eight = with_card(seven, coming[0])
    spare = cards_in(eight ^ SOLVER.best_melded(eight) or eight)
    return TURN + min(_outlook(without_card(eight, card), coming[1:]) for card in spare)


HONEST: dict[str, Player] = {
    "easy": partial(bot, "easy"),
    "medium": partial(bot, "medium"),
    "strong": strong,
    "expert": partial(bot, "expert"),
}
CHEATS: dict[str, Player] = {
    "scout-1": partial(scout, 1),
    "scout-3": partial(scout, 3),
    "glancer": glancer,
    "copier": partial(copier, 0),
    "copier-90": partial(copier, 0.1),
}
