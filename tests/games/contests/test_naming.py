"""A contest's game is named, ranked and counted alike wherever it is listed."""

import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.notifications import wording
from accounts.notifications.jobs import post_announcements
from games.contests import jobs
from games.history.templatetags.scores import signed
from tests.support.accounts import browser_of
from tests.support.callers import ok, person, whole
from tests.support.contests import Duel

pytestmark = pytest.mark.django_db


def lose_a_game(caller):
    game = ok(caller.post("games/", {"seats": 2, "bots": ["hard"]}), 201)
    ok(caller.post(f"games/{game['id']}/moves/", {"type": "resign"}), 201)


def test_every_list_gives_its_name_margin_and_present_rank():
    ana = person("ana", language="en")
    duel, browser = Duel(ana), browser_of(ana.user)
    game = duel.play(ana)
    duel.resign(person())
    jobs.play_contest_bots.run()
    result = ok(ana.get(f"{duel.path}result/"))
    margin, rank, page = result["margin"], result["rank"], f"/contests/{duel.id}/"
    standing = f"{signed(margin)} · place {rank} of 5"

    [row] = ana.read_all("players/ana/games/")
    assert row["result"] == "contest"
    assert row["contest"] | {"closes_at": None} == {
        "id": duel.id,
        "title": "A contest by ana",
        "url": f"http://testserver{page}",
        "closes_at": None,
        "margin": margin,
        "rank": rank,
        "entrants": 5,
        "listed": True,
    }
    for address, said in {
        "/games/": standing,
        "/players/ana/games/": f"Place {rank} of 5",
        "/notifications/": f"A contest by ana: {standing}",
    }.items():
        text = browser.get(address).text
        assert [each in text for each in ("A contest by ana", said, f'href="{page}"')] == [True] * 3
        assert [each for each in ("Hard bot", "against a bot", "You won") if each in text] == []
    assert standing in browser.get(f"/games/{game.id}/sheet/").text
    [over] = [each for each in ana.read_all("notifications/") if each["type"] == "game_over"]
    said = {"contest": duel.id, "title": "A contest by ana", "margin": margin}
    assert over["details"].items() >= said.items()
    assert over["details"].keys() - said.keys() == {"result", "place"}

    lose_a_game(ana)
    text = whole(browser.get("/api/v1/players/ana/games/csv/")).content.decode("utf-8-sig")
    usual, entry = csv.DictReader(io.StringIO(text))
    cells = [entry[name] for name in ("Result", "Opponent 1", "Place", "Margin", "Entrants")]
    assert cells == ["Contest", "A contest by ana", str(rank), str(margin), "5"]
    assert (entry["Link"], usual["Margin"]) == (f"http://testserver{page}", "")

    duel.close()
    post_announcements.run()
    [mailed] = wording.lines(ana.user.inbox.notifications.filter(type="contest_closed"))
    assert mailed.text == f"“A contest by ana” has closed: {standing}"
    assert ok(ana.get(f"games/{game.id}/replay/"))["contest"] == row["contest"] | {
        "closes_at": None
    }


def test_the_history_and_the_profile_count_it_alike():
    ana = person("ana")
    Duel(ana).play(ana), Duel(ana).resign(ana), lose_a_game(ana)
    unfinished = Duel(ana)
    unfinished.enter(ana), unfinished.close(), Duel(ana).enter(ana)

    def tally(query=""):
        return ok(ana.get(f"players/ana/games/tally/?{query}"))

    nothing = {"won": 0, "lost": 0, "cancelled": 0, "contest": 0}
    assert tally() == nothing | {"lost": 1, "contest": 3}
    assert tally("result=contest") == nothing | {"contest": 3}
    assert tally("opponent=bot:hard") == tally("result=lost") == nothing | {"lost": 1}
    assert tally("rules=house") == nothing
    profile = ok(ana.get("players/ana/"))
    assert [profile["statistics"][name] for name in ("games", "wins", "contests")] == [1, 0, 3]
    assert {"level": "hard", "won": 0, "lost": 1} in profile["against_bots"]["levels"]


def test_a_replay_that_waits_says_until_when():
    ana = person("ana", language="en")
    duel, browser = Duel(ana, closes_in=2 * 3600 + 59), browser_of(ana.user)
    game = duel.play(ana)
    replay = f"/games/{game.id}/replay/"
    pages = ["/players/ana/games/", f"/games/{game.id}/sheet/", f"/contests/{duel.id}/"]
    for text in (browser.get(page).text for page in pages):
        assert ("The replay opens on" in text, replay in text) == (True, False)
    assert "closes, in 2\xa0hours." in browser.get(replay).text
    duel.close()
    for text in (browser.get(page).text for page in pages):
        assert ("The replay opens on" in text, replay in text) == (False, True)


@pytest.mark.sqlite
def test_more_entries_cost_no_more_queries():
    ana = person("ana")
    browser = browser_of(ana.user)
    history = ["/players/ana/games/", "/api/v1/players/ana/games/"]

    def queries_after_playing(times):
        for _ in range(times):
            opener = person()
            Duel(opener).resign(ana), Duel(opener).enter(ana)
        counts = []
        for address in ["/games/", "/", "/notifications/", *history, f"{history[1]}csv/"]:
            browser.get(address)
            with CaptureQueriesContext(connection) as queries:
                assert whole(browser.get(address)).status_code == 200
            counts.append(len(queries))
        return counts

    assert queries_after_playing(4) == queries_after_playing(3)
