"""Opening a contest, entering it, its standings, and its closing."""

import hashlib

import pytest

from games.contests import jobs
from games.contests.models import Contest, Entry
from games.history.verifier.reading import read_record
from games.history.verifier.verify import differences
from games.models import Game
from tests.support.accounts import browser_of
from tests.support.callers import Caller, ok, person, refusal
from tests.support.contests import Duel, play_like
from tests.support.games import Match

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({}, {"hands": 5, "limit": 500, "chinchon": -50}),
        ({"preset": "corta"}, {"hands": 3}),
        ({"rules": {"limit": 20, "chinchon": -25, "hands": 10}}, {"limit": 500, "chinchon": -25}),
        ({"preset": "rioplatense"}, {"deck": 48, "wild": "jokers", "face_values": "10-11-12"}),
    ],
)
def test_the_rules_are_the_openers_but_every_deal_is_played(body, expected):
    rules = ok(person().post("contests/", body), 201)["rules"]
    assert expected.items() <= rules.items()


@pytest.mark.parametrize(
    "body", [{"rules": {"hands": 11}}, {"closes_in": 9}, {"closes_in": 1_209_601}, {"hands": 3}]
)
def test_bad_terms_open_nothing(body):
    assert refusal(person().post("contests/", body)) == (400, "invalid")
    assert not Contest.objects.exists()


def test_a_private_contest_needs_its_invite_and_shows_it_only_to_those_in():
    ana, luis = person(), person()
    duel = Duel(ana)
    for invite in (None, "", "wrong", 7):
        assert refusal(luis.post(f"{duel.path}play/", {"invite": invite})) == (404, "not_found")
    for route in ("", "standings/", "result/", "comparison/"):
        assert refusal(luis.get(duel.path + route)) == (404, "not_found")
    assert ok(Caller().get(f"{duel.path}?invite={duel.invite}"))["invite"] is None
    match = duel.enter(luis)
    assert ok(luis.get(duel.path)) == duel.described | {"game": match.id}
    assert ok(luis.post(f"{duel.path}play/"))["id"] == match.id
    assert [row["id"] for row in luis.read_all("contests/")] == [duel.id]
    assert person().read_all("contests/") == []


def test_a_block_keeps_someone_out_of_a_duel():
    ana, luis = person(), person()
    duel = Duel(ana)
    ok(ana.put(f"players/{luis.username}/block/"), 204)
    assert refusal(luis.post(f"{duel.path}play/", {"invite": duel.invite})) == (403, "blocked")


def test_everyone_gets_the_same_deal_with_no_clock_hint_or_orders():
    ana, luis = person(), person()
    duel = Duel(ana)
    hers, his = duel.enter(ana), duel.enter(luis)
    view = hers.view()
    assert view["you"]["hand"] == his.view()["you"]["hand"]
    assert view["seed_hash"] == duel.described["seed_hash"]
    assert [player["bot"] for player in view["players"]] == [None, "hard"]
    assert (view["deadline"], view["rated"]) == (None, False)
    assert refusal(ana.get(f"{hers.path}hint/")) == (409, "hints_not_allowed")
    assert refusal(ana.put(f"{hers.path}orders/", {"hand_number": 1}))[1] == "orders_not_allowed"
    assert Duel(ana).described["seed_hash"] != view["seed_hash"]


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.sqlite
def test_playing_like_a_bot_gives_that_bots_game_and_shares_its_rank(level):
    ana = person()
    duel = Duel(ana, rules={"hands": 2, "close_in_first_round": True})
    totals = [player["total"] for player in duel.play(ana, level).view()["players"]]
    jobs.play_contest_bots.run()
    rows = {row["bot"]: row for row in duel.standings(ana)}
    assert rows[None]["margin"] == rows[level]["margin"] == totals[1] - totals[0]
    assert rows[None]["rank"] == rows[level]["rank"]
    assert [rows[bot]["username"] for bot in ("easy", "medium", "hard")] == [None] * 3
    for hand in (1, 2):
        compared = ok(ana.get(f"{duel.path}comparison/?hand={hand}&game={rows[level]['game']}"))
        assert compared["parted_at"] is None
        assert compared["mine"]["turns"] == compared["theirs"]["turns"] != []


def test_the_bots_play_once_the_first_person_does():
    ana = person()
    duel, unplayed = Duel(ana), Duel(ana)
    ok(ana.get("contests/daily/"))
    unplayed.close()
    jobs.play_contest_bots.run()
    assert not Game.objects.exists()
    duel.enter(ana)
    jobs.play_contest_bots.run()
    assert {row["bot"] for row in duel.standings(ana)} == {"easy", "medium", "hard"}
    duel.enter(person())
    assert (Game.objects.count(), Contest.objects.exclude(bots_due_at=None).count()) == (5, 0)


def test_resigning_opens_no_game_until_the_contest_closes():
    ana = person(language="en")
    duel, browser = Duel(ana), browser_of(ana.user)
    duel.resign(ana)
    jobs.play_contest_bots.run()
    par = next(row["game"] for row in duel.standings(ana) if row["bot"] == "hard")
    assert refusal(ana.get(f"games/{par}/events/")) == (404, "not_found")
    assert refusal(ana.get(f"{duel.path}comparison/")) == (409, "contest_open")
    assert "games stay hidden until it closes" in browser.get(f"/{duel.path}").text
    duel.close()
    assert ok(ana.get(f"{duel.path}comparison/"))["theirs"]["game"] == par
    assert ok(ana.get(f"games/{par}/events/"))["results"]


def test_ranks_follow_the_margins_and_programs_are_apart():
    ana, eva, luis, program = person(), person(), person(), person(is_program=True)
    duel = Duel(ana)
    duel.play(ana), duel.resign(eva), duel.enter(luis), duel.play(program)
    for _ in range(2):
        Contest.objects.update(bots_due_at=Contest.objects.get().created_at)
        jobs.play_contest_bots.run()
    rows = duel.standings(ana)
    margins = [row["margin"] for row in rows[:-1]]
    assert margins == sorted(margins, reverse=True)
    assert [row["rank"] for row in rows] == [*(margins.index(m) + 1 for m in margins), 5]
    assert [row["username"] for row in rows if not row["bot"]] == [ana.username, eva.username]
    assert rows[-1]["margin"] is None
    apart = duel.standings(ana, "pool=programs")
    assert {row["username"] for row in apart} == {None, program.username}
    assert len(apart) == 4


def test_my_result_stands_against_par_and_the_field_hand_by_hand():
    ana, luis = person(), person()
    duel = Duel(ana, rules={"hands": 2})
    assert refusal(ana.get(f"{duel.path}result/")) == (403, "not_a_player")
    match = duel.enter(ana)
    jobs.play_contest_bots.run()
    assert refusal(ana.get(f"{duel.path}result/")) == (409, "game_not_finished")
    play_like(match, "easy")
    duel.resign(luis)
    result, rows = ok(ana.get(f"{duel.path}result/")), duel.standings(ana)

    def by_hand(game):
        hands = ok(ana.get(f"games/{game}/sheet/"))["hands"]
        points = [{p["seat"]: p["points"] for p in hand["showdown"]["players"]} for hand in hands]
        return [each[1] - each[0] for each in points]

    field = {row["bot"]: by_hand(row["game"]) for row in rows if row["margin"] is not None}
    assert [hand["margin"] for hand in result["hands"]] == field[None]
    assert [hand["par"] for hand in result["hands"]] == field["hard"]
    averages = [round(sum(hand) / 4, 1) for hand in zip(*field.values(), strict=True)]
    assert [hand["field"] for hand in result["hands"]] == averages
    mine = next(row for row in rows if row["game"] == match.id)
    assert (result["margin"], result["rank"], result["entrants"]) == (
        mine["margin"],
        mine["rank"],
        5,
    )
    assert result["par"] == sum(field["hard"])
    assert result["field"] == round(sum(map(sum, field.values())) / 4, 1)
    assert f"place {mine['rank']} of 5" in result["share"]
    assert len(result["share"].splitlines()[-1]) == 2
    assert result["share_url"].endswith(f"?invite={duel.invite}&by={match.id}")


def test_a_comparison_finds_the_first_turn_that_differs():
    ana, luis = person(), person()
    duel = Duel(ana)
    hers, his = duel.play(ana), duel.enter(luis)
    path = f"{duel.path}comparison/?game={his.id}"
    assert refusal(ana.get(path)) == (409, "game_not_finished")
    assert refusal(ana.get(f"{duel.path}comparison/")) == (409, "game_not_finished")
    play_like(his, "easy", until=lambda t: t.state.turns_played > 2 and t.state.turn == 0)
    number = his.view()["version"] + 1
    other = {"stock": "discard", "discard": "stock"}[hers.events()[number - 1]["source"]]
    ok(his.move(luis, {"type": "draw", "source": other}), 201)
    play_like(his, "easy")
    compared = ok(ana.get(path))
    at, mine, theirs = compared["parted_at"], compared["mine"]["turns"], compared["theirs"]["turns"]
    assert mine[:at] == theirs[:at] != []
    assert (theirs[at]["number"], theirs[at]["source"]) == (number, other)
    assert {turn["drew"] for turn in mine if turn["seat"] and turn["source"] == "stock"} == {None}
    assert refusal(ana.get(f"{path}&hand=2")) == (400, "invalid")
    assert refusal(ana.get(f"{duel.path}comparison/?game={Match().id}")) == (404, "not_found")


def test_closing_ends_the_games_and_then_every_record_verifies():
    ana, eva, luis = person(), person(), person()
    duel = Duel(ana)
    duel.play(ana), duel.resign(eva)
    jobs.play_contest_bots.run()
    late = duel.enter(luis)
    for match in Game.objects.all():
        assert refusal(ana.get(f"games/{match.id}/record/")) == (409, "contest_open")
    duel.run_out()
    assert (
        refusal(person().post(f"{duel.path}play/", {"invite": duel.invite}))[1] == "contest_closed"
    )
    assert ok(ana.get(duel.path))["seed"] is None
    jobs.sweep_contests.run()
    closed, rows = ok(ana.get(duel.path)), duel.standings(ana)
    assert (closed["status"], late.view()["status"]) == ("closed", "cancelled")
    assert hashlib.sha256(bytes.fromhex(closed["seed"])).hexdigest() == duel.described["seed_hash"]
    assert [(row["rank"], row["margin"]) for row in rows[4:]] == [(5, None), (5, None)]
    for row in rows:
        record = ok(luis.get(f"games/{row['game']}/record/"))
        assert differences(read_record(record), duel.described["seed_hash"]) == []
        assert refusal(person().get(f"games/{row['game']}/record/")) == (404, "not_found")


def test_a_game_finished_after_closing_time_has_no_margin():
    ana = person()
    duel = Duel(ana)
    match = duel.enter(ana)
    duel.run_out()
    assert play_like(match, "easy").view()["status"] == "finished"
    assert [row["margin"] for row in duel.standings(ana)] == [None]


def test_the_seed_waits_until_the_last_game_has_been_ended(monkeypatch):
    monkeypatch.setattr(jobs, "GAMES_ENDED_AT_ONCE", 1)
    ana = person()
    duel = Duel(ana)
    duel.enter(ana), duel.enter(person())
    duel.close()
    assert (ok(ana.get(duel.path))["seed"], Entry.objects.filter(score=None).count()) == (None, 1)
    jobs.sweep_contests.run()
    assert ok(ana.get(duel.path))["seed"]
