"""Whom the site reports by itself, from real games, and what a moderator reads."""

from datetime import timedelta
from random import Random

import pytest
from django.template.loader import render_to_string
from django.utils import timezone, translation

from accounts.models import Report
from accounts.services import closing, guests
from benchmarks import suspects as benchmark
from benchmarks.harness.cheats import CHEATS, HONEST
from games.bots.hard import hard_move
from games.contests import entering, opening
from games.contests.days import today
from games.engine.game import apply, start
from games.engine.sight import view_of
from games.moderation import jobs, suspects
from games.moderation.models import Measure, Trace
from games.play import moves
from games.play.tables import locked_table
from tests.support.accounts import browser_of, exported
from tests.support.callers import person
from tests.support.games import Match

pytestmark = pytest.mark.django_db


def play_out(game_id, style):
    """The first seat plays in that style, and the second as `hard`."""
    player, random, played = (HONEST | CHEATS)[style], Random(0), []
    with locked_table(game_id) as table:
        state, news = start(table.rules, 2, table.seed)
        seen = []
        while (seat := state.turn) is not None:
            seen = [*seen, *news]
            dealt = max(place for place, event in enumerate(seen) if event.type == "dealt")
            known = view_of(state, seat), [event.seen_by(seat) for event in seen[dealt:]]
            played.append(hard_move(*known) if seat else player(*known, state.stock, random))
            state, news = apply(state, seat, played[-1], table.seed)
        moves.play_out(table, played)


@pytest.fixture
def play_days(monkeypatch):
    def play(days, **styles):
        """Each of `styles` names a player of the daily deals."""
        for _ in range(days):
            tomorrow = timezone.now() + timedelta(days=1)
            monkeypatch.setattr(timezone, "now", lambda tomorrow=tomorrow: tomorrow)
            for style, player in styles.items():
                table, _dealt = entering.enter(opening.daily(today()), player.user)
                play_out(table.game.id, style.replace("_", "-"))
            jobs.find_suspects.run()

    return play


def read(report, language):
    with translation.override(language):
        return " ".join(render_to_string("moderation/evidence.html", {"report": report}).split())


def link(kind, *players):
    for player in players:
        Trace.objects.create(user=player.user, kind=kind, digest=kind)


def resign_rated(winner, loser):
    Match(winner, loser, rated=True).resign(loser)
    jobs.find_suspects.run()


@pytest.mark.sqlite
def test_a_scout_and_a_copier_are_reported_after_five_days_and_nobody_is_punished(play_days):
    players = {style: person() for style in ("scout_1", "copier", "medium")}
    play_days(4, **players)
    assert not Report.objects.exists()
    play_days(1, **players)
    luck, precision = Report.objects.order_by("suspicion")
    assert (luck.target, precision.target) == (players["scout_1"].user, players["copier"].user)
    assert (luck.reporter, luck.subject_id) == (None, opening.daily(today()).pk)
    assert "as if they knew the stock" in read(luck, "en")
    assert "como si conociera el mazo" in read(luck, "es")
    assert "precision is 100 of 100 in 25 hands" in read(precision, "en")
    assert "100 sobre 100 en 25 manos" in read(precision, "es")
    assert len(players["copier"].read_all("contests/daily/standings/")) == 3

    # Games that a moderator has judged are not reported again.
    Report.objects.update(status=Report.Status.DISMISSED)
    play_days(4, copier=players["copier"])
    assert Report.objects.count() == 2
    play_days(1, copier=players["copier"])
    assert Report.objects.count() == 3


def test_a_program_is_not_measured_nor_a_guest_until_they_sign_in(play_days):
    guest, ana = person(is_guest=True), person()
    play_days(1, easy=guest, copier=person(is_program=True))
    assert not Measure.objects.exists()
    guests.adopt(guest.user, ana.user)
    jobs.find_suspects.run()
    [figures] = exported(ana)["measures"]
    assert (figures["hands"], figures["cost"] > 0) == (5, True)
    closing.close_account(ana.user)
    jobs.find_suspects.run()
    assert not Measure.objects.exists()


@pytest.mark.sqlite
def test_copying_is_found_in_rated_games_too():
    copier, rival = person(), person(is_program=True)
    while sum(row.hands for row in Measure.objects.all()) < 25:
        play_out(Match(copier, rival, rated=True).id, "copier")
        jobs.find_suspects.run()
    report = Report.objects.get(suspicion__startswith="precision")
    assert (report.target, report.subject_id) == (copier.user, "")
    assert "in rated games" in read(report, "en")


def test_the_hands_of_a_series_are_measured_together():
    match = Match(rated=True, at_once=2)
    for hand in match.hands:
        hand.play_to_the_end()
    jobs.find_suspects.run()
    assert [row.hands for row in Measure.objects.all()] == [2, 2]


def test_a_hand_left_halfway_does_not_pass_for_a_precise_one():
    match = Match(rated=True)
    match.play_turn()
    match.resign(match.players[0])
    jobs.find_suspects.run()
    assert [(row.hands, row.due_at) for row in Measure.objects.all()] == [(0, None)] * 2


def test_a_rated_game_from_one_browser_is_reported_once_against_the_winner(moderator):
    ana, puppet, stranger = person(), person("titere"), person()
    link("browser", ana, puppet)
    Match(ana, puppet).resign(puppet)
    resign_rated(ana, stranger)
    assert not Report.objects.exists()
    Match(puppet, ana, rated=True).resign(puppet)
    resign_rated(ana, puppet)
    resign_rated(puppet, ana)
    report = Report.objects.get()
    assert report.target == ana.user
    page = browser_of(moderator.user).get(f"/moderation/players/{ana.username}/").text
    for text in ("the same browser", "titere", "won: the other gave up"):
        assert text in page
    closing.close_account(puppet.user)
    assert ("mismo navegador" in read(report, "es"), "titere" in read(report, "es")) == (
        True,
        False,
    )


def test_a_shared_address_takes_five_rated_games():
    ana, luis = person(), person()
    link("address", ana, luis)
    for _ in range(4):
        resign_rated(ana, luis)
    assert not Report.objects.exists()
    resign_rated(luis, ana)
    assert read(Report.objects.get(target=ana.user), "en").count("won: the other") == 4


def test_a_program_is_no_suspect_even_if_it_beats_its_owner():
    owner, program = person(), person(is_program=True)
    link("browser", owner, program)
    resign_rated(program, owner)
    assert Report.objects.get().target == owner.user


def test_a_run_takes_a_few_seats_and_the_next_takes_the_rest(monkeypatch):
    monkeypatch.setattr(suspects, "SEATS_A_RUN", 1)
    resign_rated(person(), person())
    assert Measure.objects.count() == 1
    jobs.find_suspects.run()
    assert Measure.objects.filter(due_at=None).count() == 2


def test_the_benchmarks_stored_figures_are_what_the_site_would_measure():
    games, _margins = benchmark.read_pool("trial")
    first_series, _games = benchmark.SIZES["trial"]
    figures, _margin = benchmark.play(HONEST["easy"], benchmark.seed_for(first_series, 0, 2))
    assert figures == pytest.approx(games["easy"][0], abs=0.06)
