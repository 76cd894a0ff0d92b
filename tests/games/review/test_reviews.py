import random
from itertools import pairwise

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from accounts.services.signals import account_closing
from chinchon_site.core.text import digest
from games.bots.plain import plain_move
from games.engine import log
from games.engine.moves import move_to_dict
from games.engine.sight import view_of
from games.play import moves
from games.play.tables import locked_table
from games.play.view import stored_events
from games.review import judging, reviews
from games.review.jobs import review_games
from games.review.models import Review
from tests.games.review.test_judging import moments_of
from tests.support.accounts import exported
from tests.support.callers import Caller, ok, person, refusal, sign_up
from tests.support.games import Match
from tests.support.rigging import bar_closing
from tests.support.server import wait_for

TURNS = 8


def careless_game(*players):
    """Each player throws cards at random for some turns, and then the first resigns."""
    match, rng = Match(*players), random.Random(0)
    for _ in range(2 * TURNS):
        player = match.on_turn
        hand = ok(match.move(player, {"type": "draw", "source": "discard"}), 201)["you"]["hand"]
        ok(match.move(player, {"type": "discard", "card": rng.choice(hand)}), 201)
    match.resign(match.players[0])
    return match


def review_of(match, player=None, **options):
    return ok((player or match.players[0]).get(f"{match.path}review/", **options))


def test_a_review_is_made_in_pieces_and_sums_up_my_own_moves(db):
    match = careless_game()
    me = match.players[0]
    assert review_of(match)["status"] == "not_requested"
    assert ok(me.post(f"{match.path}review/"), 202)["progress"] == 0
    review_games.run()
    partial = ok(me.post(f"{match.path}review/"), 202)
    assert (partial["status"], partial["progress"], partial["summary"]) == ("working", 0.75, None)
    seen = f"{match.path}review/?after={partial['decisions'][4]['number']}"
    assert ok(me.get(seen)) == partial | {"decisions": partial["decisions"][5:]}
    review_games.run()
    review = ok(me.post(f"{match.path}review/"))
    assert ok(me.get(seen)) == review | {"decisions": review["decisions"][5:]}
    decisions, summary = review["decisions"], review["summary"]
    assert decisions[: reviews.MOVES_A_PIECE] == partial["decisions"]
    mine = [event for event in match.events() if event.get("seat") == 0][:-1]
    assert [one["number"] for one in decisions] == [event["number"] for event in mine]
    flagged = {one["number"]: one["cost"] for one in decisions if one["flagged"]}
    assert flagged
    assert [flagged[n] for n in summary["costliest"]] == sorted(flagged.values(), reverse=True)[:3]
    assert summary["cost"] == pytest.approx(sum(one["cost"] for one in decisions))
    assert (summary["draw_luck"], summary["luck"]) == (0, summary["deal_luck"])
    spanish = review_of(match, headers={"Accept-Language": "es"})["decisions"][0]
    assert (decisions[0]["played"]["text"], spanish["played"]["text"]) == (
        "Take the discard",
        "Robar del pozo",
    )
    assert review_of(match, match.players[1])["status"] == "not_requested"


@pytest.fixture
def judged_here(monkeypatch):
    """In place of the bot's slow opinion, a digest of all that it would be given."""

    def judge(moments):
        return [
            {
                "number": moment.number,
                "hand_number": 1,
                "given": digest(repr(moment)),
                "verdict": None,
            }
            for moment in moments
        ]

    monkeypatch.setattr(judging, "judge", judge)
    monkeypatch.setattr(reviews, "think", lambda function, *given, pool: function(*given))


def long_game(hands):
    """With easy bots, and what a review made in one go would hold."""
    match = Match(person(), bots=["easy", "easy"], rules={"hands": hands, "limit": 500})
    while (state := match.table.state).status == "playing":
        ok(match.move(match.players[0], move_to_dict(plain_move(view_of(state, 0)))), 201)
    events = [event for _, _, event in stored_events(match.id)]
    return match, judging.judge(list(moments_of(events, 0)))


def finish_reviews():
    while Review.objects.exclude(due_at=None).exists():
        review_games.run()


@pytest.mark.sqlite
def test_a_piece_replays_and_writes_no_more_late_in_a_game_than_early(db, judged_here, monkeypatch):
    match, whole = long_game(hands=20)
    deals = [event["number"] for event in match.events() if event["type"] == "dealt"]
    longest_hand = max(b - a for a, b in pairwise([*deals, match.view()["version"]]))
    replayed, sent, advance = [], [], log.advance
    monkeypatch.setattr(log, "advance", lambda *step: replayed.append(1) or advance(*step))
    ok(match.players[0].post(f"{match.path}review/"), 202)
    assert not replayed

    def measure(execute, sql, values, many, context):
        sent[-1] += sum(len(str(getattr(value, "obj", value))) for value in values or ())
        return execute(sql, values, many, context)

    while Review.objects.get().due_at:
        replayed.clear()
        sent.append(0)
        with connection.execute_wrapper(measure):
            review_games.run()
        assert len(replayed) <= 2 * (longest_hand + 4 * reviews.MOVES_A_PIECE) < deals[-1]
    assert len(sent) > 8
    assert max(sent) < 1.5 * sent[2]
    assert Review.objects.get().entries == whole


def test_a_review_that_was_half_done_before_there_were_pieces_goes_on(
    transactional_db, judged_here
):
    match, whole = long_game(hands=8)
    call_command("migrate", "review", "0001", verbosity=0)
    try:
        before = MigrationLoader(connection).project_state(("review", "0001_initial")).apps
        before.get_model("review", "Review").objects.create(
            seat_id=match.table.seats[0].pk, moves=len(whole), entries=whole[:24]
        )
    finally:
        call_command("migrate", "review", verbosity=0)
    assert review_of(match)["progress"] == round(24 / len(whole), 2) < 1
    finish_reviews()
    assert Review.objects.get().entries == whole


def test_moves_that_were_played_for_me_are_not_judged(db):
    match = Match()
    bar_closing(match)
    me = match.on_turn
    with locked_table(match.id) as table:
        moves.time_out(table)
    match.pass_turn()
    chosen = match.pass_turn()["version"]
    ok(me.put(f"{match.path}orders/", {"hand_number": 1}))
    match.pass_turn()
    match.resign(me)
    ok(me.post(f"{match.path}review/"), 202)
    review_games.run()
    assert len(Review.objects.get().entries) == 6
    assert [one["number"] for one in review_of(match, me)["decisions"]] == [chosen - 1, chosen]


def test_a_game_without_a_move_has_an_empty_review_which_goes_with_its_account(db):
    match = Match()
    me = match.players[0]
    match.resign(me)
    ok(me.post(f"{match.path}review/"), 202)
    review_games.run()
    assert review_of(match)["summary"]["text"] == "You made no moves of your own in this game."
    assert [one["game"] for one in exported(me)["reviews"]] == [match.id]
    account_closing.send(None, user=me.user)
    assert not Review.objects.exists()


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_only_its_players_get_one_and_only_at_the_end(db, method):
    public, private = Match(person(), person(), person()), Match(private=True)
    public.resign(public.players[0])
    for caller, match, expected in [
        (Caller(), public, (401, "not_authenticated")),
        (person(), private, (404, "not_found")),
        (person(), public, (403, "not_a_player")),
        (public.players[0], public, (409, "game_not_finished")),
    ]:
        assert refusal(caller.request(method, f"{match.path}review/")) == expected


def test_new_reviews_are_rationed_but_asking_again_is_free(db, settings):
    me, rival = person(), person()
    first, second = Match(me, rival), Match(me, rival)
    for match in (first, second):
        match.resign(me)
    settings.THROTTLE = True
    for _ in range(reviews.NEW_REVIEWS.count - 1):
        reviews.NEW_REVIEWS.spend(me.user.pk)
    for _ in range(2):
        ok(me.post(f"{first.path}review/"), 202)
    assert refusal(me.post(f"{second.path}review/")) == (429, "throttled")


def test_a_review_outlives_a_crash(own_server):
    match = careless_game(sign_up(own_server), sign_up(own_server))
    ok(match.players[0].post(f"{match.path}review/"), 202)
    own_server.kill()
    own_server.start()
    wait_for(lambda: review_of(match)["status"] == "ready", seconds=60)
    assert len({one["number"] for one in review_of(match)["decisions"]}) == 2 * TURNS
