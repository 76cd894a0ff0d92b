"""Everything about a game at one moment, hidden cards included."""

from dataclasses import dataclass, field

from .cards import Card
from .rules import Rules
from .showdown import Showdown
from .standings import Standings


@dataclass(frozen=True)
class State:
    rules: Rules
    standings: Standings
    # Hidden cards stay out of the repr, and so out of logs and tracebacks.
    hands: tuple[int, ...] = field(repr=False)  # a mask a seat
    picked: tuple[int, ...]  # a mask a seat: taken from the discard pile and not thrown since
    stock: tuple[Card, ...] = field(default=(), repr=False)  # top first
    discards: tuple[Card, ...] = ()  # top last
    face_down: Card | None = field(default=None, repr=False)  # the card that closed the hand
    status: str = "playing"
    turn: int | None = None
    phase: str = "draw"
    drawn: Card | None = field(default=None, repr=False)  # in this turn, from either pile
    taken: Card | None = None  # in this turn, from the discard pile
    yet_to_play: tuple[int, ...] = ()  # seats in the hand that have not finished a turn of it
    turns_left: int = 0  # until the hand is void
    reshuffles: int = 0  # in this hand
    turns_played: int = 0  # grows whenever a turn begins
    last_showdown: Showdown | None = None

    @property
    def seats(self) -> int:
        return len(self.hands)

    @property
    def hand_number(self) -> int:
        return self.standings.hand_number

    @property
    def hands_scored(self) -> int:
        return self.standings.hands_scored

    @property
    def dealer(self) -> int:
        return self.standings.dealer

    @property
    def totals(self) -> tuple[int, ...]:
        return self.standings.totals

    @property
    def winners(self) -> tuple[int, ...]:
        return self.standings.result.winners if self.standings.result else ()

    @property
    def places(self) -> tuple[int | None, ...]:
        """All None unless the game is finished."""
        return self.standings.result.places if self.standings.result else (None,) * self.seats

    @property
    def may_close(self) -> bool:
        """Whether the first-round bar is lifted."""
        return self.rules.close_in_first_round or not self.yet_to_play

    @property
    def barred_card(self) -> Card | None:
        """The card that may be neither discarded nor closed on in this turn."""
        return None if self.rules.throw_back else self.taken

    def is_out(self, seat: int) -> bool:
        return self.standings.is_out(seat)
