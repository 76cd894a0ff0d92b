import csv
import io
import json
from datetime import datetime
from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chinchon_site.core import paging
from games.history.pages import GAMES_A_PAGE
from games.history.verifier.reading import read_record
from games.history.verifier.verify import differences
from games.models import Game
from games.play import moves
from games.play.tables import locked_table
from tests.games.history.test_sheet import CARD
from tests.games.rankings.helpers import rated_game
from tests.support.accounts import exported
from tests.support.callers import Caller, ok, person, refusal, whole
from tests.support.games import Match

pytestmark = pytest.mark.django_db


def ended(*players, loser=None, at=None, **terms):
    match = Match(*players, **terms)
    if loser:
        match.resign(loser)
    else:
        with locked_table(match.id) as table:
            moves.cancel(table, "operator")
    if at:
        Game.objects.filter(pk=match.id).update(ended_at=datetime.fromisoformat(at))
    return match.id


def listed(caller, name="ana", **filters):
    return [row["id"] for row in caller.read_all(f"players/{name}/games/?{urlencode(filters)}")]


def spreadsheet(caller, query="", language="en", delimiter=","):
    answer = caller.get(f"players/ana/games/csv/?{query}", headers={"Accept-Language": language})
    assert answer.content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(answer.content.decode("utf-8-sig")), delimiter=delimiter))


@pytest.fixture
def ana():
    return person("ana")


def test_filters_as_people_type_them(ana):
    inigo, other = person("Íñigo"), person("Íñigo2")
    won = ended(ana, inigo, loser=inigo, at="2025-12-31T23:30Z")  # Already January in Madrid.
    lost = ended(other, ana, loser=ana, preset="corta", at="2025-12-31T22:30Z")
    bot = ended(ana, bots=["hard"], loser=ana, rules={"limit": 70}, at="2025-06-01T12:00Z")
    cancelled = ended(ana, inigo, at="2024-02-01T12:00Z")
    Match(ana, inigo)
    ok(ana.post(f"{Match(ana, seats=2).path}leave/"))
    for filters, expected in [
        ({}, [won, lost, bot, cancelled]),
        ({"opponent": " @INIGO "}, [won, cancelled]),
        ({"opponent": "ñig"}, [won, lost, cancelled]),
        ({"opponent": "ana"}, []),
        ({"opponent": "%"}, []),
        ({"opponent": "Bot  dificil"}, [bot]),
        ({"opponent": "bot:easy"}, []),
        ({"result": "Won"}, [won]),
        ({"result": "lost"}, [lost, bot]),
        ({"result": "cancelled"}, [cancelled]),
        ({"rules": "Corta"}, [lost]),
        ({"rules": "house"}, [bot]),
        ({"since": "1/1/2026"}, [won]),
        ({"since": "2025", "until": "dic 2025"}, [lost, bot]),
        ({"until": "1/2/24", "result": "", "opponent": "íñigo"}, [cancelled]),
    ]:
        assert listed(Caller(), "ANA", **filters) == expected, filters
    row = ok(ana.get("players/ana/games/?rules=corta"))["results"][0]
    assert (row["result"], row["seat"], row["reason"], row["hands"]) == ("lost", 1, "left", 1)


@pytest.mark.parametrize(
    "query", ["since=31/2/2026", "result=draw", "until=2020&since=2021", "rules=poker"]
)
def test_a_bad_filter_is_named(ana, client, query):
    answer = ana.get(f"players/ana/games/?{query}")
    assert (
        refusal(answer) == refusal(ana.get(f"players/ana/games/csv/?{query}")) == (400, "invalid")
    )
    assert list(answer.json()["errors"]) == [query.partition("=")[0]]
    page = client.get(f"/players/ana/games/?{query}")
    assert page.status_code == 400
    assert "errorlist" in page.text


@pytest.mark.parametrize("name", ["nobody", "%00"])
def test_an_unknown_player_is_not_found(name):
    assert refusal(Caller().get(f"players/{name}/games/")) == (404, "not_found")


def test_a_private_game_is_in_no_strangers_list_count_or_file(ana, client):
    luis = person()
    public, private = ended(ana, luis, loser=ana), ended(ana, luis, loser=luis, private=True)
    assert listed(ana) == listed(luis) == [private, public]
    for stranger in (Caller(), person()):
        assert listed(stranger) == [public]
        assert len(spreadsheet(stranger)) == 2
    page = client.get("/players/ana/games/")
    assert private not in page.text
    assert page.context["tally"] == {"won": 0, "lost": 1, "cancelled": 0, "contest": 0}


def test_pages_cover_every_game_in_a_constant_number_of_queries(ana, client):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for path in ("players/ana/games/", "players/ana/games/csv/"):
                assert Caller().get(f"{path}?opponent=riv").status_code == 200
            assert client.get("/players/ana/games/").status_code == 200
        return len(captured)

    rivals = [person(f"rival{count}") for count in range(3)]
    games = [ended(ana, rivals[0], loser=ana, at="2026-01-01T00:00Z")]
    with_one = queries()
    for count in range(paging.PAGE_SIZE):
        games.append(ended(ana, rivals[count % 3], loser=ana, at="2026-01-01T00:00Z"))
    assert queries() == with_one
    assert sorted(listed(ana)) == sorted(games)
    older = client.get(client.get("/players/ana/games/").context["next"])
    assert len(older.context["games"]) == len(games) - GAMES_A_PAGE


def test_the_file_opens_in_a_spanish_excel(ana, client):
    game = ended(ana, person("Íñigo"), loser=ana, at="2026-07-01T10:00Z")
    assert "separator=semicolon" in client.get("/players/ana/games/").context["csv_url"]
    headings, row = spreadsheet(ana, "separator=semicolon", "es", ";")
    assert dict(zip(headings, row, strict=True)) == {
        "Fecha": "2026-07-01 12:00",
        "Resultado": "Perdida",
        "Puesto": "2",
        "Puntos": "0",
        "Rival 1": "Íñigo [0]",
        "Rival 2": "",
        "Rival 3": "",
        "Manos": "1",
        "Reglas": "tradicional",
        "Puntuable": "no",
        "Enlace": f"http://testserver/games/{game}/",
        "Cambio de puntuación": "",
        "Nota": "ana abandonó.",
    }


def test_names_stay_text(ana, client):
    names = ["=1+1", "@SUM(A1)", "-2+3", "<script>"]
    games = [ended(ana, person(name), loser=ana) for name in names]
    cells = {row[4] for row in spreadsheet(ana)[1:]}
    assert cells == {"'=1+1 [0]", "'@SUM(A1) [0]", "'-2+3 [0]", "<script> [0]"}
    pages = [f"/games/{games[-1]}/{page}/" for page in ("sheet", "replay", "deals")]
    for path in ("/players/ana/games/", "/players/ana/games/?opponent=<script>", *pages):
        text = whole(client.get(path)).text
        assert "&lt;script&gt;" in text
        assert "<script>" not in text


def test_my_data_has_records_and_vacations_but_no_card_in_play(ana):
    over, playing = ended(ana, person(), loser=ana, private=True), Match(ana, person())
    ok(ana.put("me/vacation/", {"days": 2}))
    data = exported(ana)
    games = {entry["game"]["id"]: entry for entry in data["games"]}
    assert differences(read_record(games[over]["record"])) == []
    in_play = json.dumps(games[playing.id])
    assert CARD.findall(in_play) == [playing.view()["discard_top"]]
    assert playing.table.game.seed not in in_play
    assert len(data["vacations"]) == 1


def test_a_visitor_reads_dates_in_the_time_zone_of_their_browser(client):
    ana = person("ana")
    game_id = ended(ana, person(), loser=ana, at="2025-12-31T23:30Z")  # January in Madrid.
    client.cookies["time_zone"] = "America/Montevideo"

    def read(address):
        return whole(client.get(address, headers={"Accept-Language": "en"})).text

    assert "31 Dec 2025" in read("/players/ana/games/?until=2025")
    assert "31 Dec 2025" in read(f"/games/{game_id}/sheet/")
    assert "2025-12-31 20:30" in read("/api/v1/players/ana/games/csv/?until=2025")


def test_the_csv_gets_a_column_for_each_opponent(db, monkeypatch):
    monkeypatch.setattr("games.history.spreadsheet.LEAST_OPPONENT_COLUMNS", 1)
    ana = person()
    for match in (Match(ana, person()), Match(ana, person(), person(), person())):
        for player in match.players[1:]:
            match.resign(player)
    text = ana.get(f"players/{ana.username}/games/csv/").getvalue().decode("utf-8-sig")
    large, small = csv.DictReader(text.splitlines())
    assert [large[f"Opponent {n}"] for n in (1, 2, 3)] == [
        f"{rival.username} [0]" for rival in match.players[1:]
    ]
    assert (small["Opponent 2"], small["Opponent 3"], small["Hands"]) == ("", "", "1")


def test_a_bot_is_found_by_its_level_alone(ana):
    easy, _hard = (ended(ana, bots=[level]) for level in ("easy", "hard"))
    assert listed(ana, opponent="Fácil") == listed(ana, opponent="easy") == [easy]


def test_each_game_says_what_it_did_to_the_rating_or_why_it_did_nothing(ana, client):
    luis = person("luis")
    counted = rated_game(luis, ana)
    ended(ana, luis, loser=luis, rated=True)
    ended(ana, luis, rated=True)
    mine = ana.read_all(f"{counted.path}ratings/")[1]
    loss = mine["after"] - mine["before"]
    assert [
        (row["rating_change"], row["rating_verdict"], row["left"])
        for row in ana.read_all("players/ana/games/")
    ] == [(None, None, []), (None, "no_contest", [1]), (loss, "counted", [1])]
    notes = [
        "It did not count: it was cancelled.",
        "luis left the game. It did not count: it was left before the first showdown.",
        "ana left the game.",
    ]
    assert [row[-2:] for row in spreadsheet(ana)[1:]] == [
        [change, note] for change, note in zip(["", "", str(loss)], notes, strict=True)
    ]
    english = {"Accept-Language": "en"}
    page = client.get("/players/ana/games/", headers=english).text
    assert all(text in page for text in [*notes, f"<strong>\u2212{-loss}</strong>"])
    assert "<strong>0</strong>" not in page
    assert "1 game counts in the rankings" in client.get("/players/ana/", headers=english).text
