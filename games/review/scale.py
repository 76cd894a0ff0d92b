"""Precision: the points that a player's choices cost per hand, on a scale from 0 to 100."""

# What the easy and the medium bot's choices cost per hand. benchmarks/precision.py measures them.
EASY_COST = 4.1
MEDIUM_COST = 2.5
ANCHORS = {"easy": 50, "medium": 70, "hard": 100}


def precision_of(cost: float, hands: float) -> int:
    """Interpolates linearly between the bots. Below the easy bot, double the cost halves it.

    >>> [precision_of(cost, 1) for cost in (0, MEDIUM_COST, EASY_COST, 2 * EASY_COST)]
    [100, 70, 50, 25]
    """
    easy, medium, hard = ANCHORS.values()
    a_hand = cost / hands
    if a_hand <= MEDIUM_COST:
        return round(hard - (hard - medium) * a_hand / MEDIUM_COST)
    if a_hand <= EASY_COST:
        return round(medium - (medium - easy) * (a_hand - MEDIUM_COST) / (EASY_COST - MEDIUM_COST))
    return round(easy * EASY_COST / a_hand)
