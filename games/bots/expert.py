"""The expert bot: it chooses as `hard` does, but reads its rivals better, and knows more."""

from math import exp

from games.engine.cards import Card, cards_in
from games.engine.moves import Move
from games.engine.view import View

from .hard import best_of, move_values
from .memory import Events, Memory, recall
from .network import expert_networks
from .position import Position
from .reader import Guess, guesses

_HARD_INPUTS = 115


def expert_move(view: View, events: Events) -> Move:
    return best_of(move_values(ExpertPosition(view, recall(view, events))))


class ExpertPosition(Position):
    """Its network takes the inputs of `hard`, and then what the reader guesses."""

    def __init__(self, view: View, memory: Memory) -> None:
        network, reader = expert_networks(view.rules.decks)
        self._guesses = guesses(reader, view, memory)
        super().__init__(view, memory, network, self._guesses)
        rivals = self._rival_inputs()
        self._shared_sums += self._network.first.weigh(rivals, _HARD_INPUTS)
        self._dangers_start = _HARD_INPUTS + len(rivals)

    def _rival_inputs(self) -> list[float]:
        following, rivals, rules = self._guesses[0], self._guesses, self.view.rules
        return [
            5 * _chance(following[Guess.CLOSES_NEXT]),
            _chance(following[Guess.ONE_MELD]),
            2 * _chance(following[Guess.TWO_MELDS]),
            3 * _chance(following[Guess.FIVE_IN_A_ROW]),
            8 * _chance(following[Guess.SIX_IN_A_ROW]),
            following[Guess.LOOSE_POINTS] - 1,
            sum([rival[Guess.LOOSE_POINTS] for rival in rivals]) / len(rivals) - 1,
            3 * sum([_chance(rival[Guess.CLOSES_NEXT]) for rival in rivals]),
            8 * sum([_chance(rival[Guess.SIX_IN_A_ROW]) for rival in rivals]),
            *(rules.lay_offs == "closer_only", not rules.lay_offs_after_clean_close),
        ]

    def _more_sums(self, card: Card, draws: bool) -> int:
        thrown, kept = () if draws else (card,), cards_in(self.prospects.loose(card))
        dangers = [
            scale * sum([_chance(self._guesses[0][guess + each]) for each in cards])
            for cards in (thrown, kept)
            for guess, scale in ((Guess.NEARS_CHINCHON, 10), (Guess.MAKES_CHINCHON, 15))
        ]
        return self._network.first.weigh(dangers, self._dangers_start)


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
