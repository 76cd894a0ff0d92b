"""Two players with styles of their own, to test the bots against. No bot is tuned on them."""

from games.engine.cards import HAND_SIZE, Card, plus, with_card, without_card
from games.engine.melds import Solver, solver_for
from games.engine.moves import Discard, Draw, Move
from games.engine.view import View

from .geometry import geometry_for
from .memory import Events, recall, throwable_after_taking, unseen_by
from .plain import lowest_close

# The shedder takes a card that melds nothing if it saves this many points.
WORTH_SWAPPING = 6
# The collector waits for a clean close until the next player has had this many turns.
TURNS_TO_WAIT = 4


def shedder_move(view: View, events: Events) -> Move:
    """Afraid of being caught: keeps the fewest points, takes low cards, and closes at once."""
    solver = solver_for(view.rules)
    if view.phase == "draw":
        eight = with_card(view.hand, view.discards[-1])
        left = min(
            _burden(solver, without_card(eight, card)) for card in throwable_after_taking(view)
        )
        saved = _burden(solver, view.hand) - left
        return _draw(view, saved >= WORTH_SWAPPING or (saved > 0 and _melds_more(solver, view)))
    if view.closes:
        return lowest_close(view)
    spare = _spare(solver, view)
    return Discard(min(spare, key=lambda card: _burden(solver, without_card(view.hand, card))))


def collector_move(view: View, events: Events) -> Move:
    """Hoards pairs whatever they cost, starves the next player, and likes to meld all seven."""
    solver, geometry = solver_for(view.rules), geometry_for(view.rules)
    if view.phase == "draw":
        return _draw(view, _melds_more(solver, view))
    memory = recall(view, events)
    rival, live = memory.rivals[0], unseen_by(view, memory)

    def appeal(card: Card) -> tuple[int, int]:
        seven = without_card(view.hand, card)
        feeds = bool(geometry.outs_through(card, rival.picked))
        outs = (solver.outs(seven) & live).bit_count()
        return solver.most_melded(seven), 6 * outs - 8 * feeds - solver.loose_points(seven)

    card = max(_spare(solver, view), key=appeal)
    if view.closes:
        close, seven = lowest_close(view), without_card(view.hand, card)
        clean = solver.most_melded(without_card(view.hand, close.card)) == HAND_SIZE
        if clean or rival.turns >= TURNS_TO_WAIT or (solver.outs(seven) & live).bit_count() < 2:
            return close
    return Discard(card)


def _burden(solver: Solver, seven: int) -> int:
    return solver.points((seven ^ solver.best_melded(seven)) & ~solver.deck.wilds)


def _melds_more(solver: Solver, view: View) -> bool:
    eight, melded = with_card(view.hand, view.discards[-1]), solver.most_melded(view.hand)
    return any(
        solver.most_melded(without_card(eight, card)) > melded
        for card in throwable_after_taking(view)
    )


def _draw(view: View, wanted: bool) -> Draw:
    solver, top = solver_for(view.rules), 1 << view.discards[-1]
    closes = view.may_close and solver.closes(plus(view.hand, top), throwable_after_taking(view))
    return Draw("discard" if wanted or closes or top & solver.deck.wilds else "stock")


def _spare(solver: Solver, view: View) -> list[Card]:
    return [c for c in view.throwable if not solver.deck.wilds >> c & 1 and c != view.taken]
