"""Input that is wrong in every way gets a problem document or a page, never a 500."""

import json
import re

import httpx
import pytest
from django.urls import URLResolver, get_resolver
from hypothesis import given, settings
from hypothesis import strategies as st

from chinchon_site.server.parsing import MAX_DEPTH
from games.engine.cards import UnknownCard, code, parse_card
from tests.chinchon_site.server.wire import SOCKET_HEADERS, exchange, head
from tests.support.callers import Caller, ok, person, refusal, sign_up
from tests.support.games import Match
from tests.support.server import LOOPBACK

HUGE = "9" * 30
CSRF = "c" * 32
CODES = [f"{number}{suit}" for suit in "oceb" for number in range(1, 13)] + ["j1", "j2"]


def nested(depth):
    return b'{"seats": 2, "x": ' + b"[" * (depth - 1) + b"]" * (depth - 1) + b"}"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"seats": 2,}', "line 1, column"),
        (b"seats=2", "not valid JSON"),
        (b'{"nonce": "\xff"}', "UTF-8"),
        (b"[]", "JSON object"),
        (b"null", "JSON object"),
        (b'{"nonce": "\\u0000"}', "NUL"),
        (b'{"\\ud800": 1}', "surrogate"),
        (b'{"nonce": "\xed\xa0\x80"}', "surrogate"),
        (b'{"seats": NaN}', "number"),
        (b'{"seats": 1e999}', "number"),
        (b'{"seats": ' + b"9" * 5000 + b"}", "number"),
        (nested(MAX_DEPTH + 1), "nested"),
        (nested(30_000), "nested"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_body_that_cannot_be_read_is_told_why(db, body, cause):
    answer = person().post("games/", body)
    assert refusal(answer) == (400, "invalid")
    assert cause in answer.json()["errors"]["body"][0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_body_is_read_as_editors_and_shells_save_it(db, encoding):
    body = '\r\n{"seats": 3, "nonce": "añil"}\r\n'.encode(encoding)
    assert ok(person().post("games/", body), 201)["seats"] == 3


def test_nesting_may_reach_its_limit(db):
    ok(person().post("games/", nested(MAX_DEPTH)), 201)


def test_nul_in_a_query_or_a_form_names_its_field(db, client):
    assert set(Caller().get("games/?player=a%00").json()["errors"]) == {"player"}
    assert refusal(Caller().get("players/a%00/")) == (404, "not_found")
    page = client.post("/signup/", {"username": "a\0"}, headers={"Accept-Language": "en"})
    assert page.status_code == 400
    assert "username: It holds a character" in page.text


def every_route(patterns=None, prefix="/"):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern)
        if not isinstance(entry, URLResolver):
            yield route
        elif route != "/admin/":
            yield from every_route(entry.url_patterns, route)


class Visitor:
    """Signed in on a real server, with a game, and with the pages that they can open."""

    def __init__(self, server):
        self.player = sign_up(server)
        match = Match(self.player, sign_up(server))
        match.resign(self.player)
        pad = ok(self.player.post("scorepads/", {"names": ["Ana", "Luis"]}), 201)
        self.known = {"game_id": match.id, "username": self.player.username, "code": pad["key"]}
        cookies = {"Cookie": f"{self.player.site_cookie()}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
        self.http = httpx.Client(base_url=server.url, headers=cookies, timeout=60, **LOOPBACK)
        self.routes = [route for route in every_route() if "^" not in route]
        self.pages = [self.fill(route) for route in self.routes if not route.startswith("/api/")]

    def fill(self, route, text=None):
        return re.sub(r"<(?:\w+:)?(\w+)>", lambda part: text or self.known.get(part[1], "1"), route)


def test_odd_addresses_break_no_page_or_route(server):
    visitor, failed = Visitor(server), []
    for route in (route for route in visitor.routes if "<" in route):
        for text in ("a%00", "%ED%A0%80%FF", HUGE):
            for method in ("GET", "POST", "DELETE")[: 3 if route.startswith("/api/") else 2]:
                answer = visitor.http.request(method, visitor.fill(route, text))
                failed += [(method, route, text)] * (answer.status_code >= 500)
    assert failed == []


def test_odd_queries_and_forms_break_no_page(server):
    visitor, failed, forms = Visitor(server), [], 0
    # These would end the session, or send something to an address.
    for page in (page for page in visitor.pages if not re.search("logout|delete|webhook", page)):
        html = visitor.http.get(page).text
        names = set(re.findall(r'<(?:input|select|textarea|button)[^>]* name="([^"]+)"', html))
        names = (names | {"next", "cursor", "invite", "move", "q"}) - {"csrfmiddlewaretoken"}
        forms += len(names) > 7
        for text in ("a%00", "%ED%A0%80%FF", HUGE, "%C2%B2", "//["):
            fields = "&".join(f"{name}={text}" for name in sorted(names))
            form = {"Content-Type": "application/x-www-form-urlencoded"}
            answers = [
                visitor.http.get(f"{page}?{fields}"),
                visitor.http.post(page, content=fields, headers=form),
            ]
            failed += [(a.request.method, page, text) for a in answers if a.status_code >= 500]
    assert forms > 10
    assert failed == []


ODD_HEADERS = [
    b"Authorization: Bearer \xff\xfe",
    b"Accept-Language: \xff;q=x,,;",
    b"Accept: \xff/*;q*=bogus''%41",
    b"Content-Type: text/plain; charset=hex",
    b"Content-Type: text/plain; charset*=bogus''%41",
    b"Content-Type: application/x-www-form-urlencoded; charset=utf-7",
    b"Content-Type: multipart/form-data",
    b"Content-Type: multipart/form-data; boundary=b",
    b'Cookie: sessionid="aaaaaaaa\\000"; time_zone="\\000"; theme="\\012"; messages=\xff',
    b"Origin: http://[",
    b"Idempotency-Key: \xff",
    b"X-Forwarded-For: \xff, ,",
    b"If-Modified-Since: Mon, 01 Jan " + HUGE.encode() + b" 00:00:00 GMT",
    b"Range: bytes=" + HUGE.encode() + b"-x",
]


@pytest.mark.parametrize("header", ODD_HEADERS, ids=repr)
def test_odd_headers_break_nothing(server, header):
    part = b"--b\r\nContent-Disposition: form-data; name*=bogus''%41\r\n\r\n\0\r\n--b--\r\n"
    query = b"?player=%2B2AA-"  # A lone surrogate, to whoever takes it for UTF-7.
    for line in (b"GET /", b"GET /api/v1/games/", b"GET /static/site/tokens.css", b"POST /login/"):
        request = head(line + query, header, b"Content-Length: %d" % len(part)) + part
        assert exchange(server, request).status_code < 500, line
    handshake = head(b"GET /ws/v1/me/", SOCKET_HEADERS, b"Origin: http://127.0.0.1", header)
    assert exchange(server, handshake).status_code in (400, 401)


@pytest.mark.parametrize(
    "path", ["games/a%00/", "scorepads/%FF/", "lobby/?after=%00", "me/?" + "a&" * 2000]
)
def test_odd_socket_addresses_get_a_problem_document(server, path):
    answer = exchange(server, head(f"GET /ws/v1/{path}".encode(), SOCKET_HEADERS))
    assert refusal(answer)[0] in (400, 401, 404)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(st.text("0123456789ocebjOCEBJ ²٣１\0\ud800+-_", max_size=4) | st.text() | st.integers())
def test_only_a_code_is_taken_for_a_card(text):
    typed = text.strip().lower() if isinstance(text, str) else None
    if typed in CODES:
        assert code(parse_card(text)) == typed
    else:
        with pytest.raises(UnknownCard):
            parse_card(text)


def test_every_code_is_read_in_any_case_and_with_spaces():
    assert len({parse_card(f" \t{text.upper()}\u00a0\n") for text in CODES}) == 50


@pytest.mark.parametrize(
    "card",
    [None, 7, 1.5, True, [], ["1o"], {"1o": 1}, "", "13o", "o" * 9000],
    ids=lambda card: repr(card)[:9],
)
def test_a_card_of_the_wrong_kind_is_refused_briefly(db, card):
    answer = Caller().post("showdowns/", {"hands": [[card], []]})
    assert refusal(answer) == (400, "invalid")
    assert len(json.dumps(answer.json()["errors"]["hands"])) < 200
