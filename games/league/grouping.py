"""Splitting players into even groups of similar rating, with blocked pairs kept apart."""

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate, pairwise
from math import ceil

LARGEST_GROUP = 6

# For each player, those with whom they have a block, in either direction.
Blocks = Mapping[int, Collection[int]]


def split(players: Sequence[int], blocks: Blocks, seniority: Sequence[int]) -> list[list[int]]:
    """`players` are in order of rating, and `seniority` has them in order of entry.

    If blocks allow no split, even with one more group, it leaves out whoever has the most blocks,
    and of those the latest to enter.
    """
    left = list(players)
    while len(left) > 1:
        fewest = ceil(len(left) / LARGEST_GROUP)
        for count in range(fewest, min(fewest + 1, len(left) // 2) + 1):
            if groups := _groups(left, count, blocks):
                return groups
        left.remove(
            max(left, key=lambda one: (len({*blocks[one]} & {*left}), seniority.index(one)))
        )
    return []


def _groups(players: Sequence[int], count: int, blocks: Blocks) -> list[list[int]] | None:
    """Cuts the list, then swaps each blocked player with the nearest in rating who fits."""
    order = list(players)
    sizes = [len(order) // count + (number < len(order) % count) for number in range(count)]
    spans = [range(*ends) for ends in pairwise(accumulate(sizes, initial=0))]
    span_of = {place: span for span in spans for place in span}

    def fits(player: int, place: int) -> bool:
        return not any(order[mate] in blocks[player] for mate in span_of[place] if mate != place)

    for place in reversed(span_of):
        if fits(order[place], place):
            continue
        others = [other for other in span_of if other not in span_of[place]]
        swaps = [one for one in others if fits(order[place], one) and fits(order[one], place)]
        if swaps:
            nearest = min((abs(other - place), other) for other in swaps)[1]
            order[place], order[nearest] = order[nearest], order[place]
    if all(fits(player, place) for place, player in enumerate(order)):
        return [[order[place] for place in span] for span in spans]
    return None
