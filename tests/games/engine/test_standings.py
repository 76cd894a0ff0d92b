from dataclasses import replace

import pytest

from games.engine.rules import TRADITIONAL, build_rules
from games.engine.standings import Result, Standings

REENTRY = build_rules(overrides={"reentries": 1})


def after(*hands, rules=TRADITIONAL, standings=None):
    """The standings after these hands. None stands for a seat that is out."""
    standings = standings or Standings.new(len(hands[0]))
    for hand in hands:
        standings = standings.score_hand(rules, {s: p for s, p in enumerate(hand) if p is not None})
        standings = standings if standings.result else standings.next_hand()
    return standings


def test_exactly_the_limit_stays_in():
    assert after((-10, 100, 101)).seats_in == (0, 1)


def test_when_all_go_over_the_lowest_wins_and_equal_totals_share():
    assert after((105, 101, 101)).result == Result((1, 2), (3, 1, 1), "limit")


def test_those_who_went_over_are_placed_latest_hand_first_then_by_total():
    assert after((101, 0, 0, 0), (None, 150, 120, 0)).result.places == (4, 3, 2, 1)


def test_equal_totals_share_a_place():
    assert after((0, 110, 110, 120)).result.places == (1, 2, 2, 4)


def test_leavers_come_last_latest_first_whatever_their_totals():
    standings = after((0, 0, 101, 90), standings=Standings.new(4)).leave(0).leave(1)
    assert standings.result == Result((3,), (4, 3, 2, 1), "left")


def test_a_chinchon_wins_alone_and_the_rest_follow_by_total():
    standings = after((50, 50, 20, 101)).win_by_chinchon(0)
    assert standings.result == Result((0,), (1, 3, 2, 4), "chinchon")
    assert standings.hands_scored == 1


def test_a_fixed_number_of_hands_does_not_count_void_ones():
    rules = build_rules("corta")
    standings = after((5, 5, 9), (0, 0, 0), rules=rules).void_hand().next_hand()
    assert standings.result is None
    assert after((0, 0, 0), rules=rules, standings=standings).result == ((0, 1), (1, 1, 3), "hands")


def test_only_void_hands_in_a_row_end_the_game():
    standings = after((7, 3), standings=Standings.new(2).void_hand().void_hand())
    assert standings.void_hand().void_hand().result is None
    assert standings.void_hand().void_hand().void_hand().result == ((1,), (2, 1), "stalled")


def test_the_200th_hand_is_the_last_whether_scored_or_void():
    standings = after((1, 2), standings=replace(Standings.new(2), hand_number=199))
    assert standings.result is None
    assert standings.void_hand().result == ((0,), (1, 2), "max_hands")
    assert after((5, 0), standings=standings).result == ((1,), (2, 1), "max_hands")


def test_reentry_is_at_the_highest_total_that_stayed_in_until_used_up():
    standings = after((10, 60, 101, 130), rules=REENTRY)
    assert (standings.totals, standings.reentries_used) == ((10, 60, 60, 60), (0, 0, 1, 1))
    assert after((0, 0, 41, 40), rules=REENTRY, standings=standings).seats_in == (0, 1, 3)


@pytest.mark.parametrize(
    ("rules", "hand"),
    [(REENTRY, (0, 101)), (REENTRY, (0, 101, 101)), (replace(REENTRY, hands=1), (0, 5, 101))],
)
def test_no_reentry_without_two_who_stayed_or_after_the_last_hand(rules, hand):
    standings = after(hand, rules=rules)
    assert (standings.totals, standings.result.winners) == (hand, (0,))
    assert standings.is_out(len(hand) - 1)


def test_points_must_be_for_the_seats_still_in():
    with pytest.raises(ValueError, match="seats"):
        after((0, 0, 101), (1, 1, 1))


def test_win_at_wins_before_anyone_goes_out_or_reenters():
    rules = build_rules(overrides={"win_at": -20, "reentries": 1})
    assert after((-10, 60, 5), (-9, 30, 5), rules=rules).result is None
    won = after((-10, 60, 5), (-10, 50, 5), rules=rules)
    assert won.result == Result((0,), (1, 3, 2), "win_at")
    assert (won.totals, won.seats_in, won.reentries_used) == ((-20, 110, 10), (0, 1, 2), (0, 0, 0))
