"""A player's costliest position of a game, to try again."""

from typing import Any

from games.engine import log
from games.engine.cards import code, codes
from games.engine.moves import move_to_dict
from games.models import Seat
from games.play.view import stored_events
from games.review import judging, wording
from games.review.models import Precision


def position_for(seat: Seat) -> dict[str, Any] | None:
    """What the seat saw, and what each move would have cost. The game's seed must be shown."""
    number = Precision.objects.filter(seat=seat).values_list("worst_move", flat=True).first()
    if number is None:
        return None
    started, *events = (event for at, _, event in stored_events(seat.game_id) if at <= number)
    game, opening = seat.game, log.opening_state(started)
    *_, moment = judging.moments_from(opening, events, seat.number, 1, game.at_once)
    view = moment.before
    own = view.to_dict()["you"]
    verdicts = [judging.verdict_on(moment._replace(move=move)) for move in view.legal_moves]
    return {
        "number": number,
        "hand_number": game.series_position + 1 if game.at_once else view.hand_number,
        "phase": view.phase,
        "seat": seat.number,
        "hand": [card for group in (*own["melds"], own["loose"]) for card in group],
        "discards": [code(card) for card in view.discards],
        "players": [
            {"seat": other, "total": total, "picked": codes(view.picked[other])}
            for other, total in enumerate(view.totals)
            if not view.out[other]
        ],
        "played": wording.with_text(move_to_dict(moment.move)),
        "choices": [wording.verdict_in_words(verdict) for verdict in verdicts],
    }
