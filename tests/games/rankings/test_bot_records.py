from games.bots.levels import LEVELS
from tests.games.pages.support import visitor
from tests.games.rankings.helpers import profile
from tests.support.callers import ok, person
from tests.support.games import DRAW, Match
from tests.support.rigging import give


def beat_the_easy_bot(player, **terms):
    match = Match(player, bots=["easy"], **terms)
    match.pass_turn()
    give(match, ok(match.move(player, DRAW), 201)["turn"], "1c 2c 3c 4c 5c 6c 7c 12b")
    ok(match.move(player, {"type": "close", "card": "12b"}), 201)


def record(player, viewer=None):
    shown = profile(player, viewer)["against_bots"]
    assert tuple(row["level"] for row in shown["levels"]) == LEVELS
    return [(row["won"], row["lost"]) for row in shown["levels"][:3]], shown["next"]


def test_two_wins_suggest_the_next_bot_and_only_games_of_two_count(db):
    ana = person()
    Match(ana, bots=["hard"]).resign(ana)
    Match(ana, bots=["easy", "easy"]).resign(ana)
    Match(ana, person()).resign(ana)
    beat_the_easy_bot(ana)
    assert record(ana, ana) == ([(1, 0), (0, 0), (0, 1)], "easy")

    beat_the_easy_bot(ana, private=True)
    assert record(ana, ana) == ([(2, 0), (0, 0), (0, 1)], "medium")
    assert record(ana) == ([(1, 0), (0, 0), (0, 1)], "easy")


def test_the_form_to_start_a_game_follows_each_game(transactional_db):
    ana = person()

    def form():
        return visitor(ana).get("/games/new/", headers={"Accept-Language": "en"}).text

    assert "won 1 of 1" not in form()
    beat_the_easy_bot(ana)
    assert "won 1 of 1" in form()
    beat_the_easy_bot(ana)
    assert "won 2 of 2" in form()
