"""Games that the server opens, and what their origin decides."""

import pytest

from accounts.services.closing import close_account
from chinchon_site.core.refusals import Refused
from games.engine.rules import build_rules
from games.lobby.creation import create_game
from games.lobby.terms import Terms
from games.models import Game
from games.play import moves
from games.play.jobs import play_bots
from games.play.origins import LOBBY, ORIGINS, Origin
from games.play.signals import game_cancelled
from games.play.tables import locked_table
from tests.support.accounts import browser_of
from tests.support.callers import Caller, ok, person, refusal
from tests.support.games import Match

pytestmark = pytest.mark.django_db


class Exam(Origin):
    hidden_seed_code = "forbidden"
    is_open = True

    def may_watch(self, game, user):
        return bool(user and user.is_staff)

    def shows_seed(self, game):
        return not self.is_open

    def allows_hints(self, table):
        return False

    def link(self, game):
        return f"/exams/{game.origin_id}/"


@pytest.fixture
def exam():
    yield Exam("exam")
    del ORIGINS["exam"]


def opened(origin, *players, seed=None, **terms):
    people = {player.user: "" for player in players}
    table = create_game(Terms(**terms), people, origin, origin_id="7", seed=seed)
    return Match.resume(table.game.id, *players)


def test_a_given_seed_gives_the_same_deal_and_a_fresh_one_another():
    seeds = [bytes(32), bytes(32), None]
    views = [opened(LOBBY, person(), person(), seed=seed).view() for seed in seeds]
    assert [view["status"] for view in views] == ["playing"] * 3
    assert views[0]["you"]["hand"] == views[1]["you"]["hand"] != views[2]["you"]["hand"]


def test_bots_play_a_game_with_no_person_to_its_end():
    match = opened(LOBBY, bots=["easy", "easy"], rules=build_rules(overrides={"hands": 1}))
    for _ in range(400):
        play_bots.run()
    assert match.view(Caller())["status"] == "finished"


def test_a_table_that_nobody_opened_takes_whoever_comes():
    match = opened(LOBBY)
    statuses = [ok(person().post(f"{match.path}join/"))["status"] for _ in range(2)]
    assert statuses == ["open", "playing"]


def test_no_game_is_opened_for_a_closed_account_or_for_too_many():
    gone = person()
    close_account(gone.user)
    with pytest.raises(Refused, match="player_gone"):
        opened(LOBBY, person(), gone)
    with pytest.raises(ValueError, match="more players"):
        opened(LOBBY, person(), person(), bots=["easy"])
    assert not Game.objects.exists()


def test_the_origin_says_who_may_watch(exam):
    match, examiner = opened(exam, person(), person(), private=True), person(is_staff=True)
    assert match.view(examiner)["you"] is None
    assert "invite" not in match.view(examiner)
    assert 'id="felt"' in browser_of(examiner.user).get(f"/games/{match.id}/").text
    assert refusal(person().get(match.path)) == (404, "not_found")
    match.resign(match.players[0])
    ok(match.players[0].post(f"{match.path}rematch/"))
    assert ok(examiner.get(f"{match.path}rematch/"))["game"] is None


def test_the_origin_says_when_the_seed_and_the_cards_are_shown(exam):
    ana = person()
    match = opened(exam, ana, person())
    match.resign(ana)
    seed, browser = match.table.game.seed, browser_of(ana.user)
    for path in (match.path, "games/", "me/export/"):
        assert seed not in ana.get(path).getvalue().decode()
    for part in ("record", "replay", "review"):
        assert refusal(ana.get(f"{match.path}{part}/")) == (403, "forbidden")
    assert browser.get(f"/games/{match.id}/replay/").status_code == 403

    exam.is_open = False
    assert match.view()["seed"] == ok(ana.get(f"{match.path}record/"))["seed"] == seed


def test_the_origin_bars_hints_and_says_where_notifications_lead(exam):
    ana = person()
    match = opened(exam, ana, bots=["easy"])
    assert refusal(ana.get(f"{match.path}hint/")) == (409, "hints_not_allowed")
    assert not match.view()["allow_hints"]
    assert {row["url"] for row in ana.read_all("notifications/")} == {"http://testserver/exams/7/"}
    assert opened(LOBBY, ana, bots=["easy"]).view()["allow_hints"]


def test_each_way_to_a_table_is_its_origin():
    ana, luis = person(), person()
    played = Match(ana, luis)
    played.resign(ana)
    ok(ana.post(f"{played.path}rematch/"))
    ok(ana.post("challenges/", {"username": luis.username}), 201)
    ok(ana.post("quick-match/", {"pace": "live"}))
    origins = Game.objects.order_by("created_at").values_list("origin", flat=True)
    assert list(origins) == ["lobby", "rematch", "challenge", "quick_match"]


def test_a_cancelled_game_or_table_sends_a_signal_and_a_finished_one_does_not():
    heard = []

    def hear(table, **kwargs):
        heard.append((table.game.id, table.game.status))

    game_cancelled.connect(hear)
    playing, waiting, resigned = Match(), Match(person(), seats=2), Match()
    with locked_table(playing.id) as table:
        moves.cancel(table, "operator")
    ok(waiting.players[0].post(f"{waiting.path}leave/"))
    resigned.resign(resigned.on_turn)
    game_cancelled.disconnect(hear)
    assert heard == [(playing.id, "cancelled"), (waiting.id, "cancelled")]
