"""What pages work out for a visitor, the API gives to a program."""

from django.utils.html import escape

from tests.support.accounts import browser_of
from tests.support.callers import Caller, ok, person, refusal
from tests.support.games import Match


def test_the_lobby_s_paces(db):
    live, slow = (Match(person(), seats=2, turn_seconds=turn) for turn in (3599, 3600))
    for pace, match in [("live", live), ("slow", slow)]:
        listed = Caller().read_all(f"games/?status=open&pace={pace}")
        assert [game["id"] for game in listed] == [match.id]
        assert match.id in browser_of().get(f"/lobby/?pace={pace}").text
    assert refusal(Caller().get("games/?pace=brisk")) == (400, "invalid")


def test_a_table_s_rules_in_words(db):
    rules = Match(person(), seats=2, rules={"limit": 70, "wild": "jokers"}).view()["rules"]
    described = ok(Caller().post("rule-descriptions/", {"rules": rules}))
    assert described["rules"] == rules
    assert "Whoever goes over 70 points is out." in described["differences"]
    page = browser_of().get(described["rules_url"]).text
    assert all(escape(difference) in page for difference in described["differences"])
    assert refusal(Caller().post("rule-descriptions/", {"rules": {"limt": 70}})) == (400, "invalid")


def test_the_tally_of_a_history(db):
    ana, luis, eva = person("ana"), person("luis"), person("eva")
    for rival, loser, private in [(luis, luis, False), (eva, ana, False), (eva, eva, True)]:
        match = Match(ana, rival, private=private)
        match.play_turn()
        match.play_turn()
        match.resign(loser)
    tally = ok(Caller().get("players/ana/games/tally/"))
    assert tally == {"won": 1, "lost": 1, "cancelled": 0, "contest": 0}
    assert tally == browser_of().get("/players/ana/games/").context["tally"]
    assert ok(ana.get("players/ana/games/tally/?opponent=eva"))["won"] == 1


def test_the_estimate_follows_the_terms_and_opens_no_table(db):
    def estimate(**terms):
        return Caller().post("game-lengths/", {"seats": 2, **terms})

    short, long = (ok(estimate(rules={"limit": limit})) for limit in (50, 100))
    assert 10 < short["turns"] < long["turns"]
    assert long["headline"].startswith("Likely length: ")
    assert refusal(estimate(bots=["easy", "easy"])) == (400, "invalid")
    assert ok(Caller().get("games/"))["results"] == []
