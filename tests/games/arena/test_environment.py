import random
from dataclasses import replace

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from games.arena.environment import MOVES, action_of, env
from games.arena.match import play_game
from games.bots.levels import BOTS
from games.bots.plain import plain_move
from games.engine.cards import cards_in, mask_of, minus, parse_cards, plus
from games.engine.moves import Draw
from games.engine.rules import InvalidRules

TABLES = [
    {},
    {"bots": ["hard"], "preset": "corta"},
    {"seats": 4, "bots": ["medium"], "preset": "rioplatense", "rules": {"limit": 30}},
    {"seats": 8, "bots": ["easy"] * 5, "rules": {"limit": 20, "starter_cards": 8}},
    {
        "seats": 3,
        "preset": "as_de_oros",
        "rules": {"decks": 2, "throw_back": False, "hands": 2, "win_at": -10},
    },
]


def play(table, seed):
    """The plain way. Yields each agent on turn, and leaves the endings in `table.endings`."""
    table.reset(seed=seed)
    table.endings = {}
    for agent in table.agent_iter():
        _seen, reward, done, _truncated, info = table.last()
        if done:
            table.endings[agent] = info | {"reward": reward}
        else:
            assert reward == 0
            yield agent
        table.step(None if done else action_of(plain_move(table.view(agent))))


# It advises against observations that are dictionaries, but for its own games' action masks.
@pytest.mark.filterwarnings("ignore:Observation (is not|space for each agent probably)")
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", TABLES)
def test_it_passes_pettingzoos_own_tests(options):
    api_test(env(**options), num_cycles=400)
    seed_test(lambda: env(**options), num_cycles=100)


@pytest.mark.parametrize("options", TABLES)
def test_masks_allow_exactly_the_legal_moves_and_observations_fit_their_space(options):
    table, kinds = env(**options), set()
    for seed in range(3):
        for agent in play(table, seed):
            for other in table.agents:
                seen = table.observe(other)
                allowed = {MOVES[action] for action in seen["action_mask"].nonzero()[0]}
                assert allowed == set(table.view(other).legal_moves)
                assert bool(allowed) == (other == agent)
                kinds |= {type(move).__name__ for move in allowed}
            assert table.observation_space(other).contains(seen)
    assert kinds == {"Draw", "Discard", "Close"}


@pytest.mark.parametrize("options", TABLES)
def test_an_observation_does_not_depend_on_hidden_cards(options):
    table, chance = env(**options), random.Random(1)
    for agent in play(table, 1):
        state, seen = table._state, table.observe(agent)
        rivals = [seat for seat in range(table.seats) if seat != state.turn]
        secret = {seat: cards_in(minus(state.hands[seat], state.picked[seat])) for seat in rivals}
        hidden = [*state.stock, *(card for cards in secret.values() for card in cards)]
        chance.shuffle(hidden)
        hands = list(state.hands)
        for seat, cards in secret.items():
            hands[seat] = plus(state.picked[seat], mask_of(hidden.pop() for _ in cards))
        table._state = replace(state, hands=tuple(hands), stock=tuple(hidden))
        assert table._state != state
        np.testing.assert_equal(table.observe(agent), seen)
        table._state = state


def test_an_observation_is_laid_out_as_the_guide_says():
    table = env(rules={"decks": 2, "hands": 4})
    table.reset(seed=1)
    hand, pile = (
        parse_cards(["1o", "1o", "2o", "3o", "1c", "1e", "1b", "12b"]),
        parse_cards(["2c", "2c", "3c"]),
    )
    standings = replace(table._state.standings, totals=(250, -10), dealer=0, hands_scored=1)
    table._state = replace(
        table._state,
        **{"hands": (mask_of(range(13, 20)), mask_of(hand)), "picked": (1 << 13, 1 << 47)},
        **{"discards": pile, "stock": (5,) * 25, "standings": standings, "turns_left": 30},
        **{"turn": 1, "phase": "discard", "drawn": 47},
    )
    vector = table.observe("player_1")["observation"]
    assert [row.nonzero()[0].tolist() for row in vector[:600].reshape(6, 100)] == [
        [0, 1, 2, 12, 24, 36, 47, 50],
        [47],
        [14],
        [13, 14, 63],
        [47],
        [13],
    ]
    own, rival = [-0.1, 0, 1, 0, 0, 1], [2, 0, 7 / 8, 0, 1, 0]
    assert vector[600:].tolist() == pytest.approx([1, 0, 0.5, 0.25, 0.25, *own, *rival])


@pytest.mark.parametrize("seats", [2, 5, 8])
def test_rewards_follow_the_final_places_even_of_those_who_left_early(seats):
    table = env(seats, rules={"limit": 30})
    for seed in range(3):
        list(play(table, seed))
        endings = [table.endings[agent] for agent in table.possible_agents]
        assert tuple(ending["place"] for ending in endings) == table.view("player_0").places
        rewards = [ending["reward"] for ending in sorted(endings, key=lambda each: each["place"])]
        assert rewards == sorted(rewards, reverse=True)
        assert sum(rewards) == pytest.approx(0)
        assert rewards[0] == 1 or len(table.view("player_0").winners) > 1


def test_bots_and_agents_get_what_they_would_in_the_arena():
    def spy(view, events):
        given.append((view, events))
        return BOTS["medium"](view, events)

    given, table = [], env(bots=[spy], preset="corta")
    for agent in play(table, 3):
        given.append((table.view(agent), table.events(agent)))
    arena = play_game(["easy", "medium"], table.rules, table._seed)
    assert given == [(played.view, played.events) for played in arena]


def test_a_seed_fixes_a_series_of_different_games():
    def series(seed):
        table, hands = env(), []
        for first in (seed, None, None):
            table.reset(seed=first)
            hands.append(table.view("player_0").hand)
        return hands

    assert series(0) == series(np.int64(0))
    assert len({*series(0), *series(1)}) == 6


def test_a_game_that_a_bot_ends_before_the_agent_has_played_is_dealt_again():
    easiest = {"hands": 1, "close_in_first_round": True, "close_loose_cards": 4, "close_max": 12}
    closes = []

    def closer(view, events):
        closes.extend(view.closes)
        return plain_move(view)

    table = env(bots=[closer] * 3, preset="rioplatense", rules=easiest)
    for seed in range(60):
        table.reset(seed=seed)
        assert table.view("player_0").on_turn
    assert closes


@pytest.mark.parametrize("action", [None, -1, len(MOVES), 2])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    table = env()
    table.reset(seed=1)
    before = table.last()
    with pytest.raises(ValueError, match=r"from 0 to 101|cannot discard 1o: wrong_phase"):
        table.step(action)
    np.testing.assert_equal(table.last(), before)
    table.step(action_of(Draw("stock")))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seats": 9}, "2 to 8 seats"),
        ({"seats": 2, "bots": ["easy", "easy"]}, "for an agent"),
        ({"bots": "hard"}, "a list"),
        ({"render_mode": "rgb_array"}, "ansi"),
    ],
)
def test_a_table_that_cannot_be_is_refused_with_the_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        env(**options)


def test_too_few_decks_and_a_step_before_a_reset_are_refused():
    with pytest.raises(InvalidRules, match="decks"):
        env(5, rules={"decks": 1})
    with pytest.raises(RuntimeError, match="reset"):
        env().step(0)


def test_it_renders_one_seats_cards(capsys):
    table = env(render_mode="ansi")
    table.reset(seed=1)
    assert len(table.render().partition(" holds ")[2].split()) == 7
    env(render_mode="human").reset(seed=1)
    assert capsys.readouterr().out == f"{table.render()}\n"
