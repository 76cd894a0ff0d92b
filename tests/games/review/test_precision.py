import pytest

from accounts.services.signals import account_closing
from chinchon_site.core import pubsub
from games.bots.reasons import Why
from games.models import Game
from games.play.origins import ORIGINS, Origin
from games.play.topics import player_topic
from games.review import precision, reviews, scale
from games.review.jobs import judge_precision, review_games
from games.review.mistakes import KINDS, kind_of
from games.review.models import Precision, Review
from tests.games.pages.support import visitor
from tests.games.review.test_reviews import careless_game, review_of
from tests.support.accounts import exported
from tests.support.callers import Caller, ok, person, refusal
from tests.support.games import Match


@pytest.fixture(autouse=True)
def _thinking_here(monkeypatch):
    for module in (precision, reviews):
        monkeypatch.setattr(module, "think", lambda function, *given, pool: function(*given))


def entry(hand, cost=None, why="keep_meld", number=1):
    verdict = {"cost": cost, "flagged": bool(cost), "reason": {"code": why}}
    return {"number": number, "hand_number": hand, "verdict": None if cost is None else verdict}


def judged_game(*players):
    match = careless_game(*players)
    precision.ask_for(match.table.seats[0])
    judge_precision.run()
    return match, match.players[0]


def test_the_scale_falls_steadily_through_the_three_bots():
    costs = {"hard": 0, "medium": scale.MEDIUM_COST, "easy": scale.EASY_COST}
    scores = [scale.precision_of(tenths / 10, 1) for tenths in range(10_000)]

    assert {bot: scale.precision_of(5 * cost, 5) for bot, cost in costs.items()} == scale.ANCHORS
    assert scores == sorted(scores, reverse=True)
    assert set(scores) >= set(range(0, 40))


def test_every_reason_is_one_kind_of_mistake():
    assert {kind_of(why) for why in Why} == set(KINDS)


def test_moves_played_for_me_do_not_flatter_my_precision():
    own = [entry(1, 0), entry(1, 3, number=7), entry(2, 1.5, "draw_stock")]
    figures = precision.figures_of([*own, entry(2), entry(3), entry(3)])

    assert (figures["cost"], figures["hands"], figures["worst_move"]) == (4.5, 1.5, 7)
    assert figures["mistakes"] == {"keep_meld": 1, "draw_stock": 1}
    assert precision.figures_of([entry(1, 0), entry(1)])["score"] is None


def test_the_quick_judgement_agrees_with_the_review_and_names_its_judge(db):
    match, me = judged_game()
    unasked = Precision.objects.values().get()
    Precision.objects.all().delete()
    assert ok(me.get(f"{match.path}precision/"))["status"] == "none"

    ok(me.post(f"{match.path}review/"), 202)
    while Review.objects.filter(due_at__isnull=False).exists():
        review_games.run()

    assert Precision.objects.values().get() == unasked
    shown, summary = ok(me.get(f"{match.path}precision/")), review_of(match)["summary"]
    assert (shown["precision"], shown["cost_per_hand"]) == (summary["precision"], summary["cost"])
    # If the cost changes, the judge has: count up JUDGE, and measure the scale's anchors again.
    assert (shown["judge"], shown["cost_per_hand"]) == ("hard-1", 36.7)


def test_it_is_in_my_history_profile_and_export_and_nobody_elses(db):
    me, rival = person("ana"), person()
    games = [judged_game(me, rival)[0] for _ in range(2)]
    scores = [ok(me.get(f"{match.path}precision/"))["precision"] for match in games]

    def history(viewer):
        return [game["precision"] for game in viewer.read_all("players/ana/games/")]

    assert history(me) == scores[::-1]
    assert history(rival) == history(Caller()) == [None, None]
    trend = ok(me.get("me/precision/"))
    assert [game["precision"] for game in trend["games"]] == scores
    assert min(scores) <= trend["precision"] <= max(scores) < scale.ANCHORS["easy"]
    assert trend["commonest_mistake"]["kind"] in ("threw_a_useful_card", "took_a_discard")
    assert trend["try_again"] == games[-1].id
    assert 'id="precision"' in visitor(me).get("/players/ana/").text
    assert 'id="precision"' not in visitor(rival).get("/players/ana/").text
    assert ok(rival.get(f"{games[0].path}precision/"))["status"] == "none"
    assert refusal(person().get(f"{games[0].path}precision/")) == (403, "not_a_player")
    assert [row["precision"] for row in exported(me)["precision"]] == scores
    account_closing.send(None, user=me.user)
    assert not Precision.objects.exists()


def test_a_game_in_play_has_no_precision_or_position(db):
    match = Match()
    for route in ("precision/", "try-again/"):
        assert refusal(match.players[0].get(match.path + route)) == (409, "game_not_finished")


def test_my_costliest_position_is_given_as_i_saw_it(db):
    match, me = judged_game()
    position = ok(me.get(f"{match.path}try-again/"))["position"]

    frames = ok(me.get(f"{match.path}replay/"))["frames"]
    [before] = [frame for frame in frames if frame["event"]["number"] == position["number"] - 1]
    own = before["players"][0]
    assert position["hand"] == [card for group in (*own["melds"], own["loose"]) for card in group]
    [played] = [each for each in position["choices"] if each["played"] == position["played"]]
    assert played["flagged"]
    costs = [choice["cost"] for choice in position["choices"]]
    page = f"/games/{match.id}/try-again/?try="
    english = {"Accept-Language": "en"}
    for index, heading in [
        (costs.index(0), "That is the best move"),
        (costs.index(played["cost"]), "There is a better move"),
    ]:
        assert heading in visitor(me).get(f"{page}{index}", headers=english).text
    assert 'id="answer"' not in visitor(me).get(f"{page}nonsense").text
    assert visitor(match.players[1]).get(page).url == f"/games/{match.id}/replay/"


def test_no_position_is_shown_while_the_seed_is_hidden(db, monkeypatch):
    match, me = judged_game()
    monkeypatch.setitem(ORIGINS, "sealed", None)
    Origin("sealed").shows_seed = lambda game: False
    Game.objects.update(origin="sealed")

    assert ok(me.get(f"{match.path}precision/"))["status"] == "ready"
    assert ok(me.get("me/precision/"))["try_again"] is None
    assert me.get(f"{match.path}try-again/").status_code == 409
    assert visitor(me).get(f"/games/{match.id}/try-again/").status_code == 409


def test_only_the_player_hears_of_each_piece_and_of_a_precision(db, monkeypatch):
    match, published = careless_game(), []
    monkeypatch.setattr(pubsub, "publish", lambda *message: published.append(message))
    hint = player_topic(match.id, match.players[0].user.pk), {"type": "review"}

    precision.ask_for(match.table.seats[0])
    judge_precision.run()
    assert published == [hint]

    ok(match.players[0].post(f"{match.path}review/"), 202)
    for _piece in range(2):
        review_games.run()
    assert review_of(match)["status"] == "ready"
    assert published == [hint] * 3
