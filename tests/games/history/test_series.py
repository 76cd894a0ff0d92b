"""To a person, several hands at once are one game."""

import json

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.history.verifier import command
from games.review import judging, reviews
from games.review.models import Precision, Review
from games.review.scale import precision_of
from tests.games.history.conftest import record_of
from tests.games.pages.support import listed, visitor
from tests.support.callers import Caller, ok, person, refusal
from tests.support.games import Match
from tests.support.rigging import bar_closing
from tests.support.sockets import by_token, deliver_messages, opened

pytestmark = pytest.mark.django_db


@pytest.fixture
def series():
    return Match(at_once=3)


@pytest.fixture
def ended(series):
    for hand in series.hands:
        hand.play_to_the_end()
    return series


def give_turn(hand, player):
    if hand.on_turn is not player:
        hand.pass_turn()


def history_of(player, path=""):
    return player.get(f"players/{player.user.username}/games/{path}")


def test_my_games_has_one_row_which_leads_to_the_hand_whose_time_ends_first(series):
    ana, luis = series.players
    first, second, third = series.hands
    other = Match(ana, luis)
    first.play_to_the_end()
    for match, hours in [(second, 1), (other, 2), (third, 3)]:
        give_turn(match, ana)
        match.let_pass(hours=hours)
    mine, theirs = series.view()["series"]["totals"]
    for path in ("/", "/games/"):
        page = visitor(ana).get(path)
        assert listed(page) == [series.id, other.id]
        assert f'id="mine-{series.id}" href="/games/{third.id}/"' in page.text
        assert ">in 2 hands<" in page.text
        assert f"1 of 3 hands played · you {mine}, rival {theirs}" in page.text
        assert ">20 hours<" in page.text
    waiting = visitor(luis).get("/games/")
    assert sorted(listed(waiting)) == sorted([series.id, other.id])
    assert "Your turn" not in waiting.text


@pytest.mark.sqlite
def test_lists_count_each_series_once_in_a_constant_number_of_queries():
    ana, luis = person(), person()
    client = visitor(ana)

    def add_series():
        for hand in Match(ana, luis, at_once=2, private=True).hands:
            give_turn(hand, ana)
        Match(ana, luis, at_once=2, private=True).resign(luis)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            for path in ("/games/", f"/players/{ana.user.username}/games/"):
                client.get(path)
        return len(captured)

    add_series()
    queries()
    for_one = queries()
    for _ in range(4):
        add_series()
    assert queries() == for_one
    assert "5 games wait for you" in client.get("/").text
    rows = client.get("/games/").context
    assert (len(rows["my_turn"]), len({each.id for each in rows["ended"]})) == (5, 5)
    assert all(each.game.stands_for_a_series for each in rows["ended"])


def test_others_see_one_row_with_the_totals_and_a_hand_in_play(series):
    friend = person()
    ok(friend.put(f"players/{series.players[0].user.username}/follow/"), 204)
    first, second, third = series.hands
    first.play_to_the_end()
    assert "1 of 3 hands played" in visitor(friend).get("/friends/").text
    third.play_to_the_end()
    for path in ("/friends/", "/lobby/"):
        page = visitor(friend).get(path)
        assert listed(page) == [series.id]
        assert f'href="/games/{second.id}/"' in page.text
        for total in series.view()["series"]["totals"]:
            assert f"<b>{total}</b>" in page.text


def test_the_history_has_one_row_with_the_sums(ended):
    (ana, luis), result = ended.players, ended.view()["series"]
    [row] = ok(history_of(ana))["results"]
    assert (row["id"], row["hands"], row["at_once"], row["reason"]) == (ended.id, 3, 3, "hands")
    assert [player["total"] for player in row["players"]] == result["totals"]
    assert [player["place"] for player in row["players"]] == result["places"]
    assert sum(ok(history_of(ana, "tally/")).values()) == 1
    assert len(ok(history_of(ana, f"?result={row['result']}&rules=tradicional"))["results"]) == 1
    _headings, line = history_of(ana, "csv/").text.splitlines()
    assert line.split(",")[3] == str(result["totals"][0])
    assert sum(ok(luis.get(f"players/{ana.user.username}/"))["head_to_head"].values()) == 1


def test_whoever_leaves_after_the_first_hand_is_shown_as_a_leaver(series):
    ana, luis = series.players
    series.play_to_the_end()
    assert ok(history_of(ana))["results"] == []
    series.hands[2].resign(luis)
    [row] = ok(history_of(ana))["results"]
    assert (row["result"], row["reason"], row["left"]) == ("won", "left", [1])


@pytest.mark.sqlite
def test_every_hand_has_a_record_that_verifies(tmp_path):
    series = Match(at_once=3, nonce="mi número")
    ana, first = series.players[0], series.hands[0]
    first.play_to_the_end()
    early = record_of(first)
    assert ok(ana.get(f"{first.path}replay/"))["status"] == "finished"
    series.hands[1].play_to_the_end()
    series.resign(ana)
    lines = history_of(ana, "records/").content
    records = [json.loads(line) for line in lines.splitlines()]
    assert records == [record_of(hand) for hand in series.hands]
    assert records[0] == early
    assert [record["series"]["hand_number"] for record in records] == [1, 2, 3]
    assert {record["nonces"][0] for record in records} == {"mi número"}
    (tmp_path / "all.jsonl").write_bytes(lines)
    assert command.main([str(tmp_path / "all.jsonl")]) == command.VERIFIED
    exported = ok(ana.get("me/export/"))["games"]
    assert [game["record"] for game in exported if game["record"] not in records] == []
    assert len(exported) == 3


@pytest.mark.sqlite
def test_every_hand_gives_the_same_sheet_with_a_line_for_each(series):
    first, second, third = series.hands
    third.play_to_the_end()
    bar_closing(second)
    while second.pass_turn()["hand_number"] == 1:
        pass
    sheet, *others = (ok(Caller().get(f"{hand.path}sheet/")) for hand in series.hands)
    assert others == [sheet, sheet]
    assert (sheet["id"], sheet["status"], sheet["at_once"]) == (series.id, "playing", 3)
    assert [(line["hand_number"], line["game"], line["outcome"]) for line in sheet["hands"]] == [
        (1, first.id, "unfinished"),
        (2, second.id, "unfinished"),
        (3, third.id, "scored"),
    ]
    assert [player["total"] for player in sheet["players"]] == series.view()["series"]["totals"]
    page = visitor(series.players[0]).get(f"/games/{second.id}/sheet/").text
    assert [f"/games/{hand.id}/replay/" in page for hand in series.hands] == [False, False, True]
    assert all(f"/games/{hand.id}/deals/" in page for hand in series.hands)


def test_there_is_one_chat(series):
    (ana, luis), (second, third) = series.players, series.hands[1:]
    line = ok(ana.post(f"{second.path}chat/", {"text": "hola"}), 201)["id"]
    ok(ana.post(f"{third.path}chat/", {"text": "suerte"}), 201)
    for hand in series.hands:
        assert [each["text"] for each in luis.read_all(f"{hand.path}chat/")] == ["hola", "suerte"]
    assert [hand.notices(luis).count("chat") for hand in series.hands] == [1, 0, 0]
    assert "New message" in visitor(luis).get("/games/").text
    ok(luis.put(f"{third.path}chat/seen/", {"line": line + 1}), 204)
    assert ok(luis.get(f"{second.path}chat/"))["seen"] == line + 1
    assert "New message" not in visitor(luis).get("/games/").text
    ok(luis.post(f"{third.path}chat/{line}/report/"), 201)
    assert refusal(person().get(f"{third.path}chat/")) == (403, "not_a_player")


@pytest.mark.django_db(transaction=True)
def test_a_line_is_hinted_to_whoever_has_another_hand_open(series, monkeypatch):
    (ana, luis), (second, third) = series.players, series.hands[1:]

    async def listen():
        deliver_messages(monkeypatch)
        async with opened(third.path, **by_token(luis)) as link:
            await sync_to_async(ana.post)(f"{second.path}chat/", {"text": "hola"})
            return await link.hear_all()

    assert [message["type"] for message in async_to_sync(listen)()] == ["chat"]


@pytest.mark.django_db(transaction=True)
def test_my_next_game_is_not_another_hand_of_this_one(series):
    (ana, luis), (first, second, third) = series.players, series.hands
    other = Match(ana, luis)
    for match, player in [(first, ana), (second, ana), (third, luis), (other, ana)]:
        give_turn(match, player)
    second.let_pass(hours=1)

    @async_to_sync
    async def next_after(here):
        async with opened("me/", f"next=1&except={here.id}", **by_token(ana)) as link:
            return link.opening[-1]["game"]

    assert [*map(next_after, (first, third, other))] == [other.id, other.id, second.id]


def test_a_hand_is_judged_by_its_points_and_the_series_is_one_game_of_the_trend(ended, monkeypatch):
    ana, judged_as = ended.players[0], set()

    def verdict_on(moment, real=judging.verdict_on):
        judged_as.add(moment.before.rules.hands)
        return real(moment)

    monkeypatch.setattr(judging, "verdict_on", verdict_on)
    monkeypatch.setattr(reviews, "think", lambda function, *args, pool: function(*args))
    for hand in ended.hands[1:]:
        ok(ana.post(f"{hand.path}review/"), 202)
    while review := Review.objects.exclude(due_at=None).first():
        reviews.work_on(review.pk)
    assert judged_as == {3}
    both = precision_of(sum(Precision.objects.values_list("cost", flat=True)), 2)
    [point] = ok(ana.get("me/precision/"))["games"]
    assert (point["game"], point["precision"]) == (ended.id, both)
    assert ok(history_of(ana))["results"][0]["precision"] == both
    theirs = ok(ended.players[1].get(f"players/{ana.user.username}/games/"))
    assert theirs["results"][0]["precision"] is None


def test_the_admin_lists_it_once_and_finds_any_hand(series, admin_client):
    def found(search):
        page = admin_client.get("/admin/games/game/", {"q": search})
        return [game.id for game in page.context["cl"].result_list]

    assert found("") == found(series.players[0].user.username) == [series.id]
    assert found(series.hands[2].id) == [series.hands[2].id]
