import json

from django.test import Client

from games.history.verifier import command
from games.play.origins import LOBBY
from tests.games.history.conftest import play_out, record_of
from tests.support.callers import Caller, person, refusal
from tests.support.games import Match


def path_of(player):
    return f"players/{player.username}/games/records/"


def records(caller, player, query=""):
    answer = caller.get(path_of(player) + query)
    assert answer.status_code == 200
    assert answer.headers["Content-Type"] == "application/x-ndjson; charset=utf-8"
    return [json.loads(line) for line in answer.content.splitlines()]


def resigned(loser, winner, **terms):
    match = Match(loser, winner, **terms)
    match.resign(loser)
    return match


def test_each_caller_gets_the_whole_records_that_they_may_see_latest_first(db):
    ana, luis = person(), person()
    public = play_out(Match(ana, luis, rules={"hands": 1}))
    private = resigned(ana, luis, private=True)
    Match(ana, luis)
    ana.post(f"{Match(ana, seats=2).path}leave/")
    assert records(luis, ana) == [record_of(private), record_of(public)]
    assert records(person(), ana) == records(Caller(), ana) == [record_of(public)]
    assert records(Caller(), person()) == []


def test_a_game_whose_seed_is_still_secret_is_left_out(db, monkeypatch):
    ana, luis = person(), person()
    shown, secret = resigned(ana, luis), resigned(ana, luis)
    monkeypatch.setattr(LOBBY, "shows_seed", lambda game: game.id != secret.id)
    assert [record["id"] for record in records(ana, ana)] == [shown.id]


def test_it_takes_the_filters_of_the_history(db):
    ana, luis = person(), person()
    _lost, won = resigned(ana, luis), resigned(luis, ana)
    assert [record["id"] for record in records(ana, ana, "?result=won")] == [won.id]
    assert records(ana, ana, "?until=2020") == []
    assert refusal(ana.get(path_of(ana) + "?since=soon")) == (400, "invalid")


def test_it_is_plain_text_for_whoever_asks(db):
    answer = Caller().get(path_of(person()), headers={"Accept": "text/plain"})
    assert answer.headers["Content-Type"] == "text/plain; charset=utf-8"


def test_the_file_verifies(db, tmp_path, capsys):
    ana = person()
    play_out(Match(ana, person(), rules={"hands": 1}, nonce="año\u2028}\n{"))
    resigned(ana, person(), preset="rioplatense")
    (tmp_path / "all").write_bytes(ana.get(path_of(ana)).content)
    assert command.main([str(tmp_path / "all")]) == command.VERIFIED
    assert "Verified 2 games" in capsys.readouterr().out


def test_a_log_is_read_only_when_its_line_is_wanted(db, django_assert_num_queries):
    ana, luis = person(), person()
    for _ in range(3):
        resigned(ana, luis)
    lines = Client().get(f"/api/v1/{path_of(ana)}").streaming_content
    next(lines)
    for _ in range(2):
        with django_assert_num_queries(1):
            assert next(lines).count(b"\n") == 1
