"""Opening, joining, leaving and listing tables through the API."""

import hashlib

import pytest

from accounts.models import Block
from chinchon_site.core.paging import PAGE_SIZE
from games.lobby.creation import MOST_OPEN_TABLES, open_table
from games.lobby.terms import Terms
from tests.support.callers import Caller, ok, person, refusal
from tests.support.games import Match

pytestmark = pytest.mark.django_db


def test_a_new_table_is_public_unrated_and_traditional():
    ana = person("ana")
    view = ok(ana.post("games/", {"seats": 2}), 201)

    assert (view["status"], view["version"], view["deadline"]) == ("open", 0, None)
    assert (view["private"], view["rated"], view["preset"]) == (False, False, "tradicional")
    assert (view["turn_seconds"], view["on_timeout"]) == (86_400, "autoplay")
    assert view["rules"]["limit"] == 100
    assert [player["username"] for player in view["players"]] == ["ana"]
    assert view["seed"] is None
    assert "invite" not in view


def test_the_game_starts_when_the_table_is_full_and_keeps_its_promised_seed():
    ana, luis = person(), person()
    opened = ok(ana.post("games/", {"seats": 2, "nonce": "ñ 1"}), 201)
    path = f"games/{opened['id']}/"
    view = ok(luis.post(f"{path}join/"))

    assert (view["status"], view["stock"], len(view["you"]["hand"])) == ("playing", 25, 7)
    assert view["turn"] == 1 - view["dealer"]
    assert ana.read_all(f"{path}events/")[0]["nonces"] == ["ñ 1", ""]
    seed = ok(luis.post(f"{path}moves/", {"type": "resign"}), 201)["seed"]
    assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() == opened["seed_hash"]


def test_a_newcomer_with_bots_is_on_turn_at_once_and_has_no_clock():
    view = ok(person().post("games/", {"seats": 4, "bots": ["easy"] * 3}), 201)

    assert (view["status"], view["turn"], view["deadline"]) == ("playing", 0, None)
    names = [f"{name} (easy bot)" for name in ("Pipo", "Tita", "Nino")]
    assert [player["name"] for player in view["players"][1:]] == names


def test_bots_fill_the_free_seats_of_an_open_table():
    match = Match(person(), seats=3)
    ana, path = match.players[0], f"{match.path}bots/"

    assert refusal(person().post(path, {"bots": ["easy"]})) == (403, "not_a_player")
    assert refusal(ana.post(path, {"bots": ["easy"] * 3})) == (400, "invalid")
    assert ok(ana.post(path, {"bots": ["easy"]}))["status"] == "open"
    assert ok(ana.post(path, {"bots": ["easy"]}))["status"] == "playing"


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"seats": 1}, "seats"),
        ({"seats": 9}, "seats"),
        ({"seats": 5, "rules": {"decks": 1}}, "rules"),
        ({"seats": True}, "seats"),
        ({"seats": None}, "seats"),
        ({"turn_seconds": 9}, "turn_seconds"),
        ({"turn_seconds": 1_209_601}, "turn_seconds"),
        ({"on_timeout": "wait"}, "on_timeout"),
        ({"bots": ["easy", "easy"]}, "bots"),
        ({"bots": ["genius"]}, "bots"),
        ({"bots": "easy"}, "bots"),
        ({"rules": {"limt": 70}}, "rules"),
        ({"preset": "mine"}, "preset"),
        ({"rated": True, "bots": ["easy"]}, "rated"),
        ({"rated": True, "rules": {"limit": 70}}, "rated"),
        ({"rated": True, "private": True, "seats": 3}, "rated"),
        ({"hands": 3}, "hands"),
    ],
)
def test_bad_terms_name_their_field_and_open_nothing(body, field):
    ana = person()
    response = ana.post("games/", {"seats": 2} | body)

    assert refusal(response) == (400, "invalid")
    assert list(response.json()["errors"]) == [field]
    assert ana.read_all("games/") == []


def test_joining_is_refused_to_the_seated_the_late_the_blocked_and_to_guests_if_rated():
    full, rated = Match(), Match(person(), seats=2, rated=True)
    blocked = person()
    Block.objects.create(user=rated.players[0].user, target=blocked.user)

    assert refusal(full.players[0].post(f"{full.path}join/")) == (409, "already_seated")
    assert refusal(person().post(f"{full.path}join/")) == (409, "table_full")
    assert refusal(blocked.post(f"{rated.path}join/")) == (403, "blocked")
    assert blocked.read_all("games/?status=open") == []
    assert refusal(person(is_guest=True).post(f"{rated.path}join/")) == (403, "account_needed")


def test_a_freed_seat_is_taken_again_and_the_last_person_to_leave_cancels_the_table():
    match = Match(person(), person(), seats=4, bots=["easy"])
    ana, luis, eva = *match.players, person()

    assert ok(ana.post(f"{match.path}leave/"))["you"] is None
    assert ok(eva.post(f"{match.path}join/"))["you"]["seat"] == 0
    assert refusal(ana.post(f"{match.path}leave/")) == (403, "not_a_player")
    assert ok(luis.post(f"{match.path}leave/"))["status"] == "open"
    assert ok(eva.post(f"{match.path}leave/"))["status"] == "cancelled"
    assert refusal(ana.post(f"{match.path}join/")) == (409, "game_not_playing")


def test_a_started_game_is_left_only_by_resigning(match):
    assert refusal(match.players[0].post(f"{match.path}leave/")) == (409, "table_full")


def test_a_private_game_does_not_exist_for_a_stranger():
    match, stranger = Match(person(), seats=2, private=True), person()
    attempts = [
        ("GET", "", None),
        ("GET", "events/?after=x", None),
        ("POST", "join/", None),
        ("POST", "join/", {"invite": "wrong"}),
        ("POST", "join/", {"invite": "ñ"}),
        ("POST", "join/", {"invite": [1]}),
        ("POST", "join/", b"{"),
        ("POST", "leave/", None),
        ("POST", "bots/", {}),
        ("POST", "moves/", {}),
        ("PUT", "orders/", {}),
        ("DELETE", "orders/", None),
        ("PUT", "seen/", {}),
    ]
    for method, route, body in attempts:
        private = stranger.request(method, match.path + route, body)
        missing = stranger.request(method, f"games/AAAAAAAA/{route}", body)
        assert refusal(private) == (404, "not_found")
        assert private.content == missing.content
    owner = match.players[0].username
    for query in ("", "?status=open", f"?player={owner}"):
        assert stranger.read_all(f"games/{query}") == Caller().read_all(f"games/{query}") == []

    joined = ok(stranger.post(f"{match.path}join/", {"invite": f" {match.invite} "}))
    assert joined["invite"] == match.invite


def test_my_games_put_those_that_wait_for_me_first():
    ana = person("Íñigo")
    mine, theirs, over = (Match(ana, person()) for _ in range(3))
    waiting = Match(ana, seats=2)
    if mine.on_turn is not ana:
        mine.pass_turn()
    if theirs.on_turn is ana:
        theirs.pass_turn()
    over.resign(ana)
    Match()

    def listed(query):
        return [game["id"] for game in ana.read_all(f"games/?{query}")]

    assert listed("player=íÑIGO") == [mine.id, theirs.id, waiting.id, over.id]
    assert listed("my_turn=true") == [mine.id]
    assert listed("status=finished") == [over.id]
    assert listed("player=nobody") == []
    assert refusal(ana.get("games/?status=lost")) == (400, "invalid")
    assert refusal(Caller().get("games/?my_turn=true")) == (401, "not_authenticated")


def test_lists_are_paged_by_cursor_at_a_fixed_number_of_queries(django_assert_max_num_queries):
    ana = person()
    ids = [open_table(ana.user, Terms()).game.id for _ in range(PAGE_SIZE + 3)]

    with django_assert_max_num_queries(3):
        first = ok(Caller().get("games/"))
    open_table(ana.user, Terms())
    rest = Caller().read_all(first["next"])

    assert [game["id"] for game in first["results"] + rest] == ids[::-1]
    assert len(ana.read_all(f"games/?player={ana.username}")) == PAGE_SIZE + 4
    assert refusal(ana.get("games/?cursor=abc")) == (400, "invalid")


def test_open_tables_are_capped_for_each_account(settings):
    settings.THROTTLE = True
    ana = person()
    tables = [Match(ana, seats=2) for _ in range(MOST_OPEN_TABLES)]

    refused = ana.post("games/", {"seats": 2})
    assert refusal(refused) == (429, "throttled")
    assert int(refused.headers["Retry-After"]) > 0
    ok(ana.post(f"{tables[0].path}leave/"))
    ok(ana.post("games/", {"seats": 2}), 201)


@pytest.mark.parametrize("route", ["games/", "challenges/"])
def test_opening_a_private_table_can_be_repeated_after_leaving_it(route):
    ana, key = person(), {"Idempotency-Key": "once"}
    body = {"seats": 2, "private": True, "username": person().username}
    game = ok(ana.post(route, body, headers=key), 201)["id"]
    ok(ana.post(f"games/{game}/leave/"))

    again = ok(ana.post(route, body, headers=key), 201)
    assert (again["id"], again["status"]) == (game, "cancelled")
