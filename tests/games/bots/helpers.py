from games.engine.sight import view_of
from tests.games.engine.helpers import random_game, random_rules


def turns_of(steps):
    """Each state in which a seat is to move, with that seat's view and events of the hand."""
    return map(_as_seen, _states_with_logs(steps))


def _states_with_logs(steps):
    log = []
    for state, events in steps:
        for event in events:
            log = [event] if event.type == "dealt" else [*log, event]
        if state.turn is not None:
            yield state, log


def _as_seen(turn):
    state, log = turn
    return state, view_of(state, state.turn), [event.seen_by(state.turn) for event in log]


def random_turns(rng, games, each, decks=None):
    """Some turns of games with random rules and seats, blunders and departures."""
    for _ in range(games):
        rules = random_rules(rng, hands=rng.randint(1, 3), decks=decks or rng.choice((1, 2)))
        seats = rng.randint(2, 4 * rules.decks)
        # Two decks run out only in very poor play.
        blunders, leaving = (0.2, 0.01) if rules.decks == 1 else (0.7, 0.003)
        steps = random_game(rng, rules, seats, blunders=blunders, leaving=leaving)
        turns = list(_states_with_logs(steps))
        yield from map(_as_seen, rng.sample(turns, min(each, len(turns))))
