from tests.support.callers import Caller, ok, refusal


def test_the_estimate_follows_the_terms_and_opens_no_table(db):
    def estimate(**terms):
        return Caller().post("game-lengths/", {"seats": 2, **terms})

    short, long = (ok(estimate(rules={"limit": limit})) for limit in (50, 100))
    assert 10 < short["turns"] < long["turns"]
    assert long["headline"].startswith("Likely length: ")
    assert refusal(estimate(bots=["easy", "easy"])) == (400, "invalid")
    assert ok(Caller().get("games/"))["results"] == []
