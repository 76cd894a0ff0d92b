import pickle
import random
import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

import pytest

from games.arena.match import play_game, seed_for
from games.arena.players import BUILT_IN
from games.bots.levels import LEVELS, choose_move
from games.bots.plain import plain_move
from games.engine import game
from games.engine.cards import cards_in, mask_of, parse_card
from games.engine.moves import Close, Discard, Draw
from games.engine.rules import PRESETS, TRADITIONAL
from games.engine.sight import view_of
from tests.games.bots.helpers import random_turns, turns_of
from tests.games.engine.helpers import Table, cards

ROOT = Path(__file__).parents[3]


@cache
def turns_for_every_bot(decks):
    return list(random_turns(random.Random(2), 25, each=16, decks=decks))


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("decks", [1, 2])
def test_every_move_is_legal_under_random_rules(name, decks):
    seats, reshuffled = set(), False
    for _, view, events in turns_for_every_bot(decks):
        assert BUILT_IN[name](view, events) in view.legal_moves, (view, events)
        seats.add(len(view.totals))
        reshuffled |= any(event["type"] == "reshuffled" for event in events)
    assert (seats, reshuffled) == ({*range(2, 4 * decks + 1)}, True)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_bots_finish_their_hands_at_a_table_of_four(preset):
    rules = replace(PRESETS[preset], hands=2)
    *_, last = play_game(LEVELS, rules, seed_for(1, 0, 4))
    assert last.after.standings.result.reason in ("hands", "chinchon")
    assert last.after.hand_number <= 2


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_games_that_differ_only_in_hidden_cards_get_the_same_move(level, seats):
    """The rivals throw what they draw, so their hands can be exchanged for cards never drawn."""
    rng, moves_compared = random.Random(seats), 0
    for deal in range(4):
        seed = seed_for(2, deal, seats)
        first = game.start(TRADITIONAL, seats, seed)
        me, stock = first.state.turn, first.state.stock
        rivals = [seat for seat in range(seats) if seat != me]
        drawn = 2 * seats + 1
        hidden = [*stock[drawn:], *(c for s in rivals for c in cards_in(first.state.hands[s]))]
        rng.shuffle(hidden)
        hands = list(first.state.hands)
        for seat in rivals:
            hands[seat] = mask_of(hidden.pop() for _ in range(7))
        other = replace(first.state, hands=tuple(hands), stock=(*stock[:drawn], *hidden))
        assert other.hands != first.state.hands

        def moves_from(step, me=me, seed=seed, drawn=drawn):
            log = list(step.events[1:])
            for _ in range(2 * drawn):
                state = step.state
                if state.turn == me:
                    move = choose_move(level, view_of(state, me), [e.seen_by(me) for e in log])
                    yield move
                    if isinstance(move, Close):
                        return
                else:
                    move = Draw("stock") if state.phase == "draw" else Discard(state.drawn)
                step = game.apply(state, state.turn, move, seed)
                log += step.events

        moves = list(moves_from(first))
        assert list(moves_from(first._replace(state=other))) == moves
        moves_compared += len(moves)
    assert moves_compared >= 20


def test_a_fresh_process_with_no_state_and_no_packages_makes_the_same_moves():
    turns = [turn[1:] for turn in random_turns(random.Random(3), games=5, each=6)]
    modules = ", ".join(f"games.bots.{path.stem}" for path in ROOT.glob("games/bots/[a-z]*.py"))
    source = f"""
import pickle, sys, {modules}
from games.bots.levels import LEVELS, choose_move
turns = pickle.load(sys.stdin.buffer)[::-1]
moves = [[choose_move(level, *turn) for level in LEVELS] for turn in turns]
pickle.dump((moves[::-1], "games.engine.state" in sys.modules), sys.stdout.buffer)
"""
    command = [sys.executable, "-S", "-E", "-c", source]
    done = subprocess.run(
        command, cwd=ROOT, input=pickle.dumps(turns), capture_output=True, check=True
    )
    expected = [[choose_move(level, *turn) for level in LEVELS] for turn in turns]
    assert pickle.loads(done.stdout) == (expected, False)


def test_easy_is_the_plain_way():
    for _, view, events in random_turns(random.Random(4), games=3, each=10):
        assert choose_move("easy", view, events) == plain_move(view)


def test_unknown_keys_and_events_change_nothing():
    played = play_game(["easy", "easy"], TRADITIONAL, seed_for(1, 1, 2))
    for view, events, *_ in islice(played, 20):
        noisy = [*({**event, "seq": 1, "auto": True} for event in events), {"type": "paused"}]
        assert choose_move("hard", view, noisy) == choose_move("hard", view, events)


def test_an_unknown_level_and_a_seat_off_turn_are_refused():
    table = Table()
    with pytest.raises(ValueError, match="master"):
        choose_move("master", table.view, [])
    with pytest.raises(ValueError, match="turn"):
        choose_move("hard", view_of(table.state, 1), [])


def move_with(level, hand, top=None, rules=TRADITIONAL, **standings):
    return choose_move(level, Table(2, rules).arrange(hand, top=top, **standings).view, [])


@pytest.mark.parametrize("level", ["medium", "hard", "expert"])
def test_it_gives_up_the_pair_whose_outs_are_gone(level):
    hand = "1o 2o 3o 6c 6e 5b 5e 1b"
    sixes_gone = move_with(level, hand, top="6o 6b 4e 7e 12c")
    fives_gone = move_with(level, hand, top="5o 5c 4e 7e 12c")
    assert sixes_gone.card in cards("6c 6e")
    assert fives_gone.card in cards("5b 5e")


@pytest.mark.parametrize("level", ["medium", "hard", "expert"])
def test_it_takes_and_keeps_a_joker(level):
    rules, hand = PRESETS["rioplatense"], "1o 4c 7e 10b 12o 2e 8c"
    assert move_with(level, hand, "j1", rules) == Draw("discard")
    assert move_with(level, f"{hand} j1", rules=rules) != Discard(parse_card("j1"))


@pytest.mark.parametrize(("taken", "safe"), [("12o", "11c"), ("11o", "12e")])
@pytest.mark.parametrize("level", ["hard", "expert"])
def test_it_does_not_feed_what_the_next_player_collects(level, taken, safe):
    number = taken[:2]
    table = Table().arrange("1b 2b 3b 4o 4c 11c 12e", f"{number}b 1c 6o 7e 5c 2o 10e", top="7o")
    table.state = replace(table.state, turn=1, discards=cards(taken))
    table.state = replace(table.state, stock=(parse_card("1e"), *cards("2c 3c 5e 6e 7b 7c")))
    steps = []
    for move in (Draw("discard"), Discard(parse_card("7e")), Draw("stock")):
        steps.append((table.play(move).state, table.events))
    *_, (_, view, events) = turns_of(steps)
    assert choose_move(level, view, events) == Discard(parse_card(safe))


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_it_does_not_close_itself_over_the_limit(level):
    hand = "3c 4c 5c 10o 10c 10e 4b 12b"
    assert move_with(level, hand, totals=(50, 20)) == Close(parse_card("12b"))
    assert move_with(level, hand, totals=(98, 20)) == Discard(parse_card("12b"))


def test_hard_sheds_a_dear_pair_when_it_would_put_it_out():
    hand = "1o 2o 3o 11c 12c 1e 3b 4c"
    assert move_with("hard", hand, totals=(0, 0)).card in cards("1e 3b 4c")
    assert move_with("hard", hand, totals=(82, 82)).card in cards("11c 12c")
