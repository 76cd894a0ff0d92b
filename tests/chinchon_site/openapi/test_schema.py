"""The schema is complete, and real messages fit it."""

import json
import re
from dataclasses import replace

import pytest
from jsonschema import ValidationError

from chinchon_site.core.error_codes import CODES
from chinchon_site.openapi.events import EVENTS
from chinchon_site.openapi.naming import GROWING, NAMES
from chinchon_site.openapi.operations import OPERATIONS
from chinchon_site.openapi.reference import openapi_schema
from games.clocks import deadlines
from games.play import moves
from games.play.tables import locked_table
from tests.chinchon_site.openapi.contract import (
    check,
    component,
    json_of,
    operations,
    strict_schema,
)
from tests.support import rigging
from tests.support.callers import Caller, ok, person, sign_up
from tests.support.games import Match
from tests.support.receivers import Receiver
from tests.support.server import ROOT, wait_for
from tests.support.stack import hear


def source_of(*packages):
    return "".join(path.read_text() for name in packages for path in (ROOT / name).rglob("*.py"))


def test_the_schema_is_served_to_anyone_in_english():
    served = ok(Caller().get("schema/", headers={"Accept-Language": "es"}))
    assert served["openapi"] == "3.1.0"
    assert served == openapi_schema()


def test_every_route_is_in_the_catalogue_and_described():
    routes = [(f"{method} {path[8:]}", op) for method, path, op in operations() if "/api/" in path]
    assert {call for call, _operation in routes} == set(OPERATIONS)
    assert [call for call, operation in routes if not operation["summary"]] == []
    assert len({entry.id for entry in OPERATIONS.values()}) == len(OPERATIONS)


def test_every_name_that_is_given_is_used():
    assert {*NAMES.values(), *GROWING} <= set(openapi_schema()["components"]["schemas"])


def test_a_choice_that_grows_is_open_in_answers_and_closed_in_bodies():
    parts = openapi_schema()["components"]["schemas"]
    levels = component("BotLevel")
    assert parts["NewGameRequest"]["properties"]["bots"]["items"] == levels
    anything = [levels, {"type": "string"}, {"type": "null"}]
    assert parts["Player"]["properties"]["bot"]["anyOf"] == anything


def test_rules_that_may_be_null_say_so():
    check({"hands": None}, component("RuleChanges"))
    with pytest.raises(ValidationError):
        check({"limit": None}, component("RuleChanges"))


def test_every_code_that_is_raised_is_listed_and_has_words():
    source = source_of("accounts", "games", "chinchon_site")
    raised = re.findall(r'(?:Refused|Refusal|__init__)\(\s*"([a-z_]+)"(\))?', source)
    raised += re.findall(r'hidden_seed_code(?:: str)? = "([a-z_]+)(")', source)
    assert len(raised) > 30
    assert {code for code, _bare in raised} == set(CODES)
    assert [code for code, bare in raised if bare and not CODES[code].detail] == []


def test_every_type_of_event_has_a_serializer():
    made = re.findall(r'(?:Event\(|_leave\([^"\n]*)"(\w+)"', source_of("games/engine"))
    assert set(made) == set(EVENTS)


def test_every_example_fits_its_schema():
    schemas = strict_schema()["components"]["schemas"]
    for name, schema in schemas.items():
        for example in schema.get("examples", ()):
            check(example, component(name))
    for name in [
        *(serializer.__name__ for serializer in EVENTS.values()),
        "GameView",
        "Notification",
    ]:
        assert schemas[name]["examples"]
    for webhook in strict_schema()["webhooks"].values():
        body = webhook["post"]["requestBody"]
        check(body["content"]["application/json"]["example"], json_of(body))


def eventful_games():
    """Real games that have, between them, every type of event."""
    match = Match(person(), person(), person(), rules={"hands": 1})
    rigging.bar_closing(match)
    match.let_pass(days=1, seconds=1)
    deadlines.sweep()
    ok(match.on_turn.put(f"{match.path}orders/", {"hand_number": 1}))
    while match.table.state.reshuffles == 0:
        match.pass_turn()
    rigging.store(match, replace(match.table.state, turns_left=1))
    match.pass_turn()
    match.resign(match.on_turn)
    match.play_to_the_end()

    forfeited = Match(on_timeout="forfeit")
    forfeited.let_pass(days=1, seconds=1)
    deadlines.sweep()

    cancelled = Match()
    with locked_table(cancelled.id) as table:
        moves.cancel(table, "operator")
    return [match, forfeited, cancelled]


def test_real_events_and_notifications_fit_the_schema(db):
    seen = set()
    for match in eventful_games():
        events = ok(Caller().get(f"{match.path}record/"))["events"] + match.events(Caller())
        for player in match.players:
            events += match.events(player)
            for notification in player.read_all("notifications/"):
                check(notification, component("Notification"))
        for event in events:
            check(event, component(EVENTS[event["type"]].__name__))
            seen.add(event["type"])
    assert seen == set(EVENTS)
    check(event, component("GameEvent"))
    with pytest.raises(ValidationError):
        check(event | {"undocumented": 1}, component("GameEvent"))


def check_socket(link, path, last_type):
    """Checks messages up to one of `last_type`, and returns their types."""
    messages = hear(link, lambda message: message["type"] == last_type)
    opened = strict_schema()["paths"][f"/ws/v1/{path}"]["get"]["responses"]["101"]
    for message in messages:
        check(message, json_of(opened))
    return {message["type"] for message in messages}


def test_real_socket_messages_fit_the_schema(server):
    ana, luis = sign_up(server), sign_up(server)
    match = Match(ana, seats=3, bots=["easy"])
    for query in ("", "page=lobby"):
        with server.socket(f"lobby/?{query}") as lobby:
            check_socket(lobby, "lobby/", "changes")
    ok(luis.post(f"{match.path}join/"))
    with server.socket(f"{match.path}?presence=1", ana.token) as table:
        heard = check_socket(table, "games/{game_id}/", "presence")
        ok(luis.post(f"{match.path}chat/", {"text": "Hola"}), 201)
        heard |= check_socket(table, "games/{game_id}/", "chat")
        match.resign(luis)
        match.resign(ana)
        ok(luis.post(f"{match.path}rematch/"))
        heard |= check_socket(table, "games/{game_id}/", "rematch")
        ok(ana.post(f"{match.path}review/"), 202)
        heard |= check_socket(table, "games/{game_id}/", "review")
        table.send("ping")
        heard |= check_socket(table, "games/{game_id}/", "pong")
    assert heard >= {"started", "dealt", "resigned"}
    with server.socket("me/?unread=true", ana.token) as inbox:
        assert "game_over" in check_socket(inbox, "me/", "unread")
    with server.socket(f"{match.path}?view=1", ana.token) as table:
        check_socket(table, "games/{game_id}/", "view")
    with server.socket("me/?next=1", ana.token) as inbox:
        check_socket(inbox, "me/", "next")
    with server.socket("me/?games=1", ana.token) as inbox:
        Match(ana, seats=2)
        check_socket(inbox, "me/", "games")
    pad = ok(ana.post("scorepads/", {"names": ["Ana", "Luis"]}), 201)
    with server.socket(f"scorepads/{pad['id']}/") as sheet:
        ok(ana.post(f"scorepads/{pad['key']}/hands/", {"points": [3, 25]}), 201)
        check_socket(sheet, "scorepads/{code}/", "changed")
        ok(ana.delete(f"scorepads/{pad['key']}/"), 204)
        check_socket(sheet, "scorepads/{code}/", "deleted")


def test_real_webhooks_fit_the_schema(hook_server):
    with Receiver() as receiver:
        ana = sign_up(hook_server)
        hook = ok(ana.post("webhooks/", {"url": receiver.origin}), 201)
        ok(ana.post(f"webhooks/{hook['id']}/test/"), 202)
        Match(ana, bots=["easy"])
        wait_for(lambda: len(receiver.requests) >= 2)
    for request in receiver.requests:
        body = json.loads(request.body)
        described = strict_schema()["webhooks"]["notification" if body["data"] else "test"]["post"]
        check(body, json_of(described["requestBody"]))
        assert {header["name"] for header in described["parameters"]} <= set(request.headers)
