"""Random rules, hands and games from a seeded `random.Random`, and games arranged by hand."""

from dataclasses import replace

from games.bots.plain import plain_move
from games.engine import game
from games.engine.cards import cards_in, mask_of, number_of, parse_cards, suit_of
from games.engine.deck import deck_for
from games.engine.melds import solver_for
from games.engine.moves import Discard, Draw, Resign
from games.engine.rules import ALLOWED, TRADITIONAL, build_rules
from games.engine.shuffle import Seed
from games.engine.sight import view_of


def cards(text):
    return parse_cards(text.split())


def mask(text):
    return mask_of(cards(text))


def rest_of(pool, *taken):
    """The pool in its order, less one copy of each card taken."""
    rest = list(pool)
    for card in (card for cards in taken for card in cards):
        if card in rest:
            rest.remove(card)
    return rest


def random_rules(rng, **fixed):
    """Any allowed value for each rule, the ends of a span more often than the rest."""

    def pick(allowed):
        spanned = (*allowed.span, rng.randint(*allowed.span)) if allowed.span else ()
        return rng.choice(allowed.choices * (3 if spanned else 1) + spanned)

    return build_rules(overrides={key: pick(allowed) for key, allowed in ALLOWED.items()} | fixed)


def rich_pool(rng, rules, size):
    """Cards close in number or suit, wild ones included, so that melds overlap and chain."""
    deck = deck_for(rules)
    centre, suit_weight = rng.uniform(1, 12), rng.choice((0, 1, 5))
    suits = rng.sample(range(4), 4)

    def distance(card):
        if deck.wilds >> card & 1:
            return rng.choice((0, 0, 0, 99))
        return abs(number_of(card) - centre) + suit_weight * suits[suit_of(card)] + 4 * rng.random()

    return sorted(deck.cards, key=distance)[:size]


def rich_hands(rng, rules, seats, most_hoarded=4):
    """Hands for a showdown, of which the first can close.

    Half the time the last player holds the wild cards and next to nothing to meld them with, which
    is when wild cards get laid off.
    """
    solver = solver_for(rules)
    hoard = list(cards_in(solver.deck.wilds))[:most_hoarded] if rng.random() < 0.5 else []
    closer = []
    while not solver.closing(mask_of(closer)):
        pool = rest_of(rich_pool(rng, rules, 7 * seats + 6), hoard)
        tries = (rng.sample(pool[: rng.randint(9, len(pool))], 7) for _ in range(300))
        closer = next((hand for hand in tries if solver.closing(mask_of(hand))), [])
    rest = rest_of(pool, closer)
    hands = [closer]
    for _ in range(seats - 1 - bool(hoard)):
        hands.append([rest.pop(rng.randrange(len(rest))) for _ in range(7)])
    if hoard:
        rest = rest_of(solver.deck.cards, hoard, *hands)
        tries = [hoard + rng.sample(rest, 7 - len(hoard)) for _ in range(20)]
        hands.append(min(tries, key=lambda hand: solver.most_melded(mask_of(hand))))
    return hands


def random_game(rng, rules, seats, *, blunders=0.1, leaving=0.0):
    """Yields each Step of a whole game: plain play, with random legal moves and departures."""
    seed = Seed(rng.randbytes(32), tuple(str(rng.random()) for _ in range(seats)))
    step = game.start(rules, seats, seed)
    yield step
    while (state := step.state).status == "playing":
        if rng.random() >= leaving:
            view = view_of(state, state.turn)
            move = rng.choice(view.legal_moves) if rng.random() < blunders else plain_move(view)
            step = game.apply(state, state.turn, move, seed)
        elif rng.random() < 0.5:
            step = game.apply(state, rng.choice(state.standings.seats_in), Resign(), seed)
        else:
            step = game.time_out(state, state.turn, seed, forfeit=rng.random() < 0.5)
        yield step


def all_cards(state):
    held = [card for hand in state.hands for card in cards_in(hand)]
    face_down = [] if state.face_down is None else [state.face_down]
    return sorted([*held, *state.stock, *state.discards, *face_down])


class Table:
    """A game with the last seat dealing, so that seat 0 starts. It keeps the last step's events."""

    def __init__(self, seats=2, rules=TRADITIONAL):
        seeds = (Seed(bytes([byte]) * 32, ("",) * seats) for byte in range(256))
        self.seed = next(s for s in seeds if game.start(rules, seats, s).state.turn == 0)
        self.state, self.events = game.start(rules, seats, self.seed)

    def arrange(self, *hands, top=None, **standings):
        """Gives the first seats these hands, past the first round. Eight cards mean mid-turn."""
        state = self.state
        held, pile = [mask(hand) for hand in hands], cards(top or "")
        rest = rest_of(deck_for(state.rules).cards, pile, *map(cards, hands))
        while len(held) < state.seats:
            held.append(mask_of(rest.pop() for _ in range(7)))
        turn = next((seat for seat, hand in enumerate(held) if hand.bit_count() == 8), None)
        self.state = replace(
            state,
            standings=replace(state.standings, **standings),
            hands=tuple(held),
            discards=pile or (rest.pop(),),
            stock=tuple(rest),
            turn=turn or 0,
            phase="draw" if turn is None else "discard",
            yet_to_play=(),
        )
        return self

    def play(self, move, seat=None):
        seat = self.state.turn if seat is None else seat
        self.state, self.events = game.apply(self.state, seat, move, self.seed)
        return self

    def pass_turns(self, count):
        """Draws from the stock and throws that card, `count` times."""
        for _ in range(count):
            self.play(Draw("stock")).play(Discard(self.state.drawn))
        return self

    @property
    def view(self):
        return view_of(self.state, self.state.turn)

    @property
    def event_types(self):
        return [event.type for event in self.events]
