import re

import pytest

from chinchon_site.core.charts import Series, line_chart, round_steps
from tests.games.history.conftest import play_out, record_of
from tests.support.callers import Caller, ok, person, refusal
from tests.support.games import Match
from tests.support.rigging import bar_closing

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]
CARD = re.compile(r'"(\d\d?[oceb]|j\d)"')


def sheet_of(match, caller=None):
    return ok((caller or Caller()).get(f"{match.path}sheet/"))


def test_each_hand_has_its_showdown_and_the_points_add_up(finished):
    sheet, events = sheet_of(finished), record_of(finished)["events"]
    scored = [hand for hand in sheet["hands"] if hand["outcome"] == "scored"]
    assert len(scored) == 2
    for hand in scored:
        assert hand["showdown"].items() <= events[hand["move"] - 1].items()
    shown = [player for hand in scored for player in hand["showdown"]["players"]]
    for player in sheet["players"]:
        assert player["total"] == sum(
            one["points"] for one in shown if one["seat"] == player["seat"]
        )


def test_during_play_it_names_no_card_but_those_of_past_showdowns(client):
    match = Match(person(), person(), person(), rules={"chinchon": -25, "limit": 500})
    match.resign(match.players[2])
    answer = match.players[0].get(f"{match.path}sheet/")
    assert CARD.findall(answer.content.decode()) == []
    assert answer.json()["hands"][0]["left"] == [2]
    match.play_until(lambda view: view["hand_number"] == 2)
    first, second = sheet_of(match, match.players[0])["hands"]
    assert first["showdown"] == match.view()["last_showdown"]
    assert (second["outcome"], second["showdown"]) == ("unfinished", None)
    for page in ("sheet", "deals"):
        text = client.get(f"/games/{match.id}/{page}/").text
        assert match.table.game.seed not in text
        assert set(re.findall(r"#card-(\w+)", text)) <= {"back"}
        assert "/replay/" not in text


def test_a_void_hand_is_written_as_void(client):
    match = Match()
    bar_closing(match)
    for _ in range(60):
        match.pass_turn()
    assert [hand["outcome"] for hand in sheet_of(match)["hands"]] == ["void", "unfinished"]
    assert client.get(f"/games/{match.id}/sheet/").text.count(">nula<") == 2


def test_a_private_game_has_no_page_for_a_stranger(client):
    match = play_out(Match(private=True), trouble=1)
    assert refusal(person().get(f"{match.path}sheet/")) == (404, "not_found")
    for page in ("sheet", "replay", "deals"):
        client.force_login(person().user)
        assert client.get(f"/games/{match.id}/{page}/?invite={match.invite}").status_code == 404
        client.force_login(match.players[1].user)
        assert client.get(f"/games/{match.id}/{page}/").status_code == 200


def test_an_open_table_has_an_empty_sheet(client):
    match = Match(person(), seats=2)
    assert sheet_of(match)["hands"] == []
    assert client.get(f"/games/{match.id}/sheet/").url == f"/games/{match.id}/"


def test_a_chart_places_its_points_between_round_levels():
    chart = line_chart("", [Series("ana", [(0, 0), (1, -10), (4, 50)])], threshold=(40, "limit"))
    assert [tick.label for tick in chart.y_ticks] == ["\u221210", "0", "10", "20", "30", "40", "50"]
    assert chart.lines[0].points == "0.0,83.3 25.0,100.0 100.0,0.0"
    assert chart.threshold == ("16.7", "limit")
    assert line_chart("", [Series("ana", [(3, 7)])]).lines[0].points == "50.0,50.0"


@pytest.mark.parametrize("span", [(0, 0), (0, 1), (-50, 3), (-10, 104), (1480, 1523), (-900, 520)])
def test_levels_cover_any_span_in_a_few_steps(span):
    steps = round_steps(*span)
    assert steps[0] <= span[0] <= span[1] <= steps[-1]
    assert len(steps) <= 7
