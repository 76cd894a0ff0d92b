import random
from collections import defaultdict
from itertools import combinations

import pytest

from games.league.grouping import split


def grouped(count, *pairs):
    blocks = defaultdict(set)
    for one, other in pairs:
        blocks[one].add(other)
        blocks[other].add(one)
    return split(range(count), blocks, seniority=range(count))


@pytest.mark.parametrize(
    ("count", "sizes"), [(1, []), (2, [2]), (6, [6]), (7, [4, 3]), (13, [5, 4, 4])]
)
def test_groups_are_even_and_in_order_of_rating(count, sizes):
    groups = grouped(count)
    assert [len(group) for group in groups] == sizes
    assert [one for group in groups for one in group] == [*range(sum(sizes))]


def test_a_block_moves_the_nearest_or_adds_a_group_or_leaves_the_newer_out():
    assert grouped(8, (0, 3)) == [[0, 1, 2, 4], [3, 5, 6, 7]]
    assert grouped(4, (0, 1)) == [[0, 2], [1, 3]]
    assert grouped(3, (0, 1)) == [[0, 2]]
    assert grouped(2, (0, 1)) == []


def test_whoever_blocks_everyone_costs_the_others_nothing():
    assert grouped(7, *((0, other) for other in range(1, 7))) == [[1, 2, 3, 4, 5, 6]]


def test_no_group_holds_a_block():
    chance = random.Random(1)
    for count in range(2, 37):
        pairs = [pair for pair in combinations(range(count), 2) if chance.random() < 0.15]
        groups = grouped(count, *pairs)
        placed = [one for group in groups for one in group]
        assert len(placed) == len(set(placed)) >= count - 2
        assert all(2 <= len(group) <= 6 for group in groups)
        assert not any({*pair} <= {*group} for pair in pairs for group in groups)
