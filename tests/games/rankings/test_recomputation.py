import random
from datetime import timedelta

import pytest
from django.db import connections
from django.db.models import F
from django.utils import timezone

from games.models import Game
from games.rankings import jobs, recomputation
from games.rankings.models import Rating, RatingChange, Recomputation
from tests.games.rankings.helpers import close_a_hand, rated_game
from tests.games.rankings.test_ratings import recompute, stored
from tests.support.callers import person
from tests.support.games import Match
from tests.support.server import at_once


@pytest.fixture(autouse=True)
def _tiny_batches(monkeypatch):
    monkeypatch.setattr(recomputation, "GAMES_A_BATCH", 2)
    monkeypatch.setattr(recomputation, "PLAYERS_A_BATCH", 1)


def site_with_wrong_ratings():
    """A ring of players, whose first games ended an hour ago."""
    players = [person() for _ in range(5)]
    for number, player in enumerate(players):
        rated_game(player, players[number - 1])
        if number == 2:
            Game.objects.update(ended_at=F("ended_at") - timedelta(hours=1))
            recompute()
    right = stored()
    Rating.objects.update(mu=F("mu") + F("user") % 7 + 1, sigma=2)
    RatingChange.objects.update(before=0, after=0)
    return players, right


def test_games_that_end_between_its_batches_are_rated_from_the_mended_figures(db, monkeypatch):
    players, _ = site_with_wrong_ratings()
    chance, meanwhile = random.Random(1), []

    def with_games_in_between(batch):
        while batch():
            if len(meanwhile) < 12:
                meanwhile.append(rated_game(*chance.sample([*players, person()], 2)))

    with monkeypatch.context() as patch:
        patch.setattr(recomputation, "repeat", with_games_in_between)
        recompute()

    assert len(meanwhile) == 12
    mended = stored()
    Rating.objects.all().delete()
    RatingChange.objects.all().delete()
    recompute()
    assert stored() == mended


def test_it_runs_beside_games_that_end_in_other_threads(transactional_db):
    players, _ = site_with_wrong_ratings()
    matches = [Match(player, players[n - 2], rated=True) for n, player in enumerate(players)]
    for match in matches:
        close_a_hand(match)

    def work(match):
        match.resign(match.players[0]) if match else recompute()
        connections.close_all()

    at_once(work, [None, *matches])

    mended = stored()
    recompute()
    assert stored() == mended


def test_the_job_finishes_a_run_that_died_but_leaves_a_live_one_alone(db):
    _, right = site_with_wrong_ratings()
    wrong = stored()
    recomputation.begin()

    jobs.recompute_ratings.run()
    assert stored() == wrong

    Recomputation.objects.update(due_at=timezone.now())
    jobs.recompute_ratings.run()
    assert stored() == right
    assert not Recomputation.objects.exists()


def test_an_earlier_run_writes_nothing_once_a_later_one_has_begun(db):
    site_with_wrong_ratings()
    wrong, earlier = stored(), recomputation.begin()
    recomputation.begin()

    with pytest.raises(recomputation.Superseded):
        recomputation.recompute(earlier)
    assert stored() == wrong
