import io
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connections
from django.db.models import F

from games.models import Game
from games.rankings import formula, skill
from games.rankings.models import Rating, RatingChange
from tests.games.rankings.helpers import board, close_a_hand, profile, rated_game, verdicts
from tests.support.callers import person
from tests.support.games import Match
from tests.support.server import at_once


def recompute(*arguments):
    call_command("recompute_ratings", *arguments, stdout=io.StringIO())


def stored():
    ratings = Rating.objects.order_by("user", "period").values()
    changes = RatingChange.objects.order_by("seat_id").values()
    return [row | {"id": None} for row in ratings], list(changes)


@pytest.mark.parametrize("seats", [2, 3, 4, 8])
@pytest.mark.sqlite
def test_ratings_are_the_formulas_for_the_places(db, seats):
    players = [person() for _ in range(seats)]
    rated_game(*players)

    expected = formula.after_game([formula.NEWCOMER] * seats, range(1, seats + 1))
    assert [(row["username"], row["rating"], row["games"]) for row in board()] == [
        (player.username, round(1000 + 40 * (mu - 3 * sigma)), 1)
        for player, (mu, sigma) in zip(players, expected, strict=True)
    ]
    assert board("period=month") == board()


def test_an_unrated_game_changes_no_rating(db):
    assert verdicts(rated_game(person(), person(), rated=False)) == board() == []


def test_leaving_before_a_showdown_costs_the_leaver_and_gives_the_other_nothing(db):
    match = Match(rated=True)
    stayer, leaver = match.players
    match.resign(leaver)

    assert verdicts(match) == ["no_contest", "left_early"]
    assert [row["username"] for row in board()] == [leaver.username]
    assert profile(leaver)["rating"] < 1000
    assert (profile(stayer)["rating"], profile(stayer)["games"]) == (None, 0)


def test_those_who_play_on_after_an_early_leaver_are_rated_as_if_alone(db):
    match = Match(person(), person(), person(), rated=True)
    match.resign(match.players[2])
    close_a_hand(match)
    match.resign(match.players[1])
    alone = rated_game(person(), person())

    def ratings(players):
        return [profile(player)["rating"] for player in players]

    assert ratings(match.players[:2]) == ratings(alone.players)
    assert profile(match.players[2])["rating"] < 1000


def test_a_chinchon_in_the_first_hand_counts(db):
    match = Match(rated=True)
    close_a_hand(match, "1c 2c 3c 4c 5c 6c 7c 12b")

    assert verdicts(match) == ["counted", "counted"]


def test_a_pairs_games_are_capped_by_the_week_and_recomputed_alike(db):
    pair = person(), person()
    for _ in range(skill.GAMES_A_PAIR):
        rated_game(*pair)
    before = board()
    assert verdicts(rated_game(*reversed(pair))) == ["capped", "capped"]
    assert board() == before

    Game.objects.update(ended_at=F("ended_at") - timedelta(days=7))
    RatingChange.objects.update(at=F("at") - timedelta(days=7))
    assert verdicts(rated_game(*pair)) == ["counted", "counted"]
    before = board(), stored()[1]
    recompute()
    assert (board(), stored()[1]) == before


@pytest.mark.sqlite
def test_ten_games_against_three_opponents_end_being_provisional(db):
    ana, luis, eva, pau = (person() for _ in range(4))
    for opponent in [luis, eva] * 5:
        rated_game(opponent, ana)
    assert profile(ana)["provisional"]

    rated_game(pau, ana)
    first, *others = board()
    assert (first["username"], first["rank"], first["provisional"]) == (ana.username, 1, False)
    assert all(row["provisional"] and row["rating"] > first["rating"] for row in others)


def test_four_games_that_end_at_the_same_instant_each_start_from_the_last(transactional_db):
    ana = person()
    matches = [Match(ana, person(), rated=True) for _ in range(4)]
    for match in matches:
        close_a_hand(match)

    def resign(match):
        match.resign(match.players[1])
        connections.close_all()

    at_once(resign, matches)

    changes = list(RatingChange.objects.filter(user=ana.user).order_by("at"))
    assert [change.before for change in changes] == [1000, *(c.after for c in changes[:3])]
    assert (profile(ana)["games"], profile(ana)["rating"]) == (4, changes[-1].after)
    before = stored()
    recompute()
    assert stored() == before


def test_a_cheat_is_removed_as_if_they_had_never_played(db):
    ana, luis, cheat = person(), person(), person("Tramposo")
    rated_game(ana, luis)
    honest = board()
    rated_game(cheat, luis, ana)
    Match(cheat, ana, rated=True).resign(ana)
    with_the_cheat = stored()

    recompute("--exclude", "tramposo")
    assert board() == board("period=month") == honest
    recompute("--restore", "TRAMPOSO")
    assert stored() == with_the_cheat

    recompute("--exclude", "tramposo")
    assert verdicts(rated_game(cheat, ana)) == ["excluded", "excluded"]
    with pytest.raises(CommandError, match="nadie"):
        recompute("--exclude", "nadie")
