import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from accounts.services import relations
from tests.support.accounts import browser_of
from tests.support.callers import ok, person, refusal

pytestmark = pytest.mark.django_db


def names(caller, path):
    return [row["username"] for row in caller.read_all(path)]


def test_a_block_ends_and_bars_following_both_ways():
    ana, inigo = person("ana"), person("Íñigo")
    for _ in range(2):
        ok(ana.put("players/íñigo/follow/"), 204)
    ok(inigo.put("players/ANA/follow/"), 204)
    assert names(ana, "me/following/") == ["Íñigo"]
    ok(inigo.put("players/ana/block/"), 204)
    assert names(ana, "me/following/") == names(inigo, "me/following/") == []
    assert (names(ana, "me/blocked/"), names(inigo, "me/blocked/")) == ([], ["ana"])
    assert relations.ids_blocked_with(ana.user) == {inigo.user.pk}
    ok(ana.delete("players/Íñigo/block/"), 204)
    assert refusal(ana.put("players/Íñigo/follow/")) == (403, "blocked")
    ok(inigo.delete("players/ana/block/"), 204)
    ok(ana.put("players/Íñigo/follow/"), 204)


def test_oneself_and_nobody_cannot_be_blocked():
    ana = person("ana")
    assert refusal(ana.put("players/ana/block/")) == (422, "own_account")
    for name in ("nadie", "a%00b"):
        assert refusal(ana.put(f"players/{name}/block/")) == (404, "not_found")


def test_the_profile_buttons_follow_the_relation(rf):
    request, luis = rf.get("/"), person("luis").user
    request.user = person().user
    browser = browser_of(request.user)

    def buttons(player):
        return render_to_string("accounts/player_actions.html", {"player": player}, request)

    for change in ("follow", "unfollow", "block", "unblock", "follow"):
        assert f'"/players/luis/{change}/"' in buttons(luis)
        assert browser.post(f"/players/luis/{change}/", {"next": "/x/"}).url == "/x/"
    assert buttons(request.user).strip() == ""


def test_lists_cost_the_same_queries_however_long():
    ana = person()
    browser, counts = browser_of(ana.user), set()
    for _ in range(3):
        ok(ana.put(f"players/{person().username}/follow/"), 204)
        ok(ana.put(f"players/{person().username}/block/"), 204)
        with CaptureQueriesContext(connection) as queries:
            for path in ("/account/people/", "/api/v1/me/following/", "/api/v1/me/blocked/"):
                assert browser.get(path).status_code == 200
        counts.add(len(queries))
    assert len(counts) == 1
