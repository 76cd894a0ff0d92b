"""What every request passes through, on a real server."""

import httpx
import pytest

from tests.support.callers import Caller, ok, refusal, sign_up
from tests.support.games import Match
from tests.support.server import LOOPBACK
from tests.support.stack import hear_up_to, probe

ELSEWHERE = {"Origin": "https://other.example"}


def test_healthz_answers_without_an_account(server):
    assert probe(server, "healthz").status_code == 200


@pytest.mark.parametrize(
    ("asked", "language"),
    [("es-MX,es;q=0.9", "es"), ("en-GB", "en"), ("fr, en;q=0.5", "en"), ("fr", "es")],
)
def test_the_home_page_follows_accept_language_with_no_redirect(server, asked, language):
    page = probe(server, "", **{"Accept-Language": asked})
    assert page.status_code == 200
    assert f'<html lang="{language}"' in page.text
    assert "Accept-Language" in page.headers["Vary"]
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")


def test_answers_of_the_api_are_never_kept_by_a_shared_cache(server):
    assert "private" in sign_up(server).get("me/").headers["Cache-Control"]


def test_a_route_works_without_its_last_slash(server):
    player, key = sign_up(server), {"Idempotency-Key": "once"}
    game = ok(player.post("games", {"seats": 2, "bots": ["easy"]}, headers=key), 201)
    again = ok(player.post("games/", {"seats": 2, "bots": ["easy"]}, headers=key), 201)
    assert again["id"] == game["id"]
    assert ok(player.get(f"games/{game['id']}/events?after=1"))["results"][0]["number"] == 2
    with server.socket(f"games/{game['id']}?after=1") as link:
        assert hear_up_to(link, 2) == [2]


def test_a_wrong_address_or_method_is_a_problem_under_the_api_and_a_page_elsewhere(server):
    player = sign_up(server)
    assert refusal(player.get("nothing")) == (404, "not_found")
    wrong = player.delete("games/")
    assert refusal(wrong) == (405, "method_not_allowed")
    assert "POST" in wrong.headers["Allow"]
    assert refusal(player.post("schema/")) == (405, "method_not_allowed")
    page = probe(server, "nothing/")
    assert (page.status_code, page.headers["Content-Type"]) == (404, "text/html; charset=utf-8")


def test_another_site_may_call_with_a_token(server):
    asking = ELSEWHERE | {"Access-Control-Request-Method": "POST"}
    preflight = Caller(server=server).request("OPTIONS", "games/", headers=asking)
    assert preflight.status_code == 204
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]
    assert "Idempotency-Key" in preflight.headers["Access-Control-Allow-Headers"]
    answers = [
        caller.get("me/", headers=ELSEWHERE) for caller in (sign_up(server), Caller(server=server))
    ]
    for answer in [preflight, *answers]:
        assert answer.headers["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in answer.headers
    assert "Access-Control-Allow-Origin" not in probe(server, "", **ELSEWHERE).headers


def test_another_site_cannot_act_with_the_cookie(server):
    match = Match(sign_up(server), sign_up(server))
    csrf = "c" * 32
    headers = {"Cookie": f"{match.players[0].site_cookie()}; csrftoken={csrf}", "X-CSRFToken": csrf}

    def resign(origin):
        url = f"{server.url}/api/v1/{match.path}moves/"
        return httpx.post(url, json={"type": "resign"}, headers=headers | origin, **LOOPBACK)

    assert refusal(resign(ELSEWHERE)) == (403, "csrf_failed")
    assert resign({"Origin": server.url}).status_code == 201
