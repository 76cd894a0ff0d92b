"""No caller learns a hidden card: change all that they cannot see, and nothing they get changes."""

import json
import random
import re
import secrets
from contextlib import AsyncExitStack

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.engine.cards import cards_in, code
from games.models import DAY, Game, LoggedEvent
from games.play.topics import publish_table_changed
from tests.support.callers import Caller, ok, person
from tests.support.games import DRAW, Match
from tests.support.rigging import renamed, store
from tests.support.sockets import by_token, deliver_messages, opened

CARD = re.compile(r'"(\d{1,2}[oceb]|j[12])"')
CSRF_TOKEN = re.compile(r'value="\w{64}"')


def hidden_from(state, seat):
    others = [
        hand & ~picked
        for number, (hand, picked) in enumerate(zip(state.hands, state.picked, strict=True))
        if number != seat
    ]
    return [*state.stock, *(card for hand in others for card in cards_in(hand))]


def swap_what_is_hidden(match, seat, chance):
    """Shuffles the unseen cards, and replaces the seed and every secret part of the log."""
    state = match.table.state
    hidden = hidden_from(state, seat)
    store(match, renamed(state, dict(zip(hidden, chance.sample(hidden, len(hidden)), strict=True))))
    Game.objects.filter(pk=match.id).update(seed=secrets.token_hex(32))
    for row in LoggedEvent.objects.filter(game=match.id):
        for owner, part in [*row.data["private"].items(), ("nobody", row.data["sealed"])]:
            if owner != str(seat):
                part.update(json.loads(CARD.sub('"1o"', json.dumps(part))))
        row.save()


def all_that_is_received(match, caller):
    routes = ["", "events/?after=0", "record/"]
    answers = [caller.get(match.path + route) for route in routes] + [caller.get("games/")]
    if not caller.user or match.table.is_over or caller is not match.on_turn:
        for card in ("1o", "5c", "12b"):
            answers.append(match.move(caller, {"type": "close", "card": card}))
    browser = Client()
    if caller.user:
        browser.force_login(caller.user)
    for page in ("/", "/games/", f"/games/{match.id}/", f"/games/{match.id}/replay/"):
        answers.append(browser.get(page))
    return [(answer.status_code, CSRF_TOKEN.sub("", answer.text)) for answer in answers]


@async_to_sync
async def all_that_is_pushed(match, caller, monkeypatch):
    """On connecting, and from the reading that it shares with the players' own sockets."""
    async with AsyncExitStack() as stack:
        deliver_messages(monkeypatch)
        *_, table = [
            await stack.enter_async_context(opened(match.path, "view=1", **by_token(each)))
            for each in [*match.players, caller]
        ]
        heard = table.opening
        if caller.token:
            async with opened("me/", "unread=true&next=1", **by_token(caller)) as inbox:
                heard += inbox.opening
        for seconds in (600, 900):
            await Game.objects.aupdate(turn_seconds=seconds)
            await sync_to_async(lambda: publish_table_changed(match.table.game))()
            heard += [await table.hear(), await table.hear()]
            assert heard[-1]["view"]["turn_seconds"] == seconds
        await Game.objects.aupdate(turn_seconds=DAY)
    return heard


@pytest.mark.parametrize("seat", [0, 1, 2, None])
def test_nothing_received_depends_on_a_hidden_card(transactional_db, seat, monkeypatch):
    match = Match(person(), person(), person(), person(), rules={"limit": 500})
    caller = Caller() if seat is None else match.players[seat]
    match.play_until(lambda view: view["hand_number"] == 2)
    match.resign(match.players[3])
    while "reshuffled" not in {event["type"] for event in match.events()}:
        match.pass_turn()
    ok(match.move(match.on_turn, DRAW), 201)

    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    before = all_that_is_received(match, caller)
    pushed = all_that_is_pushed(match, caller, monkeypatch)
    swap_what_is_hidden(match, seat, random.Random(seat or 0))
    assert all_that_is_received(match, caller) == before
    assert all_that_is_pushed(match, caller, monkeypatch) == pushed


@pytest.mark.parametrize("seat", [0, None])
def test_no_hand_of_a_series_tells_of_anothers_cards(transactional_db, seat, monkeypatch):
    """The first hand has ended, so its seed and all its cards are public."""
    match = Match(at_once=3)
    caller = Caller() if seat is None else match.players[seat]
    match.play_to_the_end()
    hands = _first, *unfinished = match.hands
    for hand in unfinished:
        ok(hand.move(hand.on_turn, DRAW), 201)

    def received():
        pages = [all_that_is_received(hand, caller) for hand in hands]
        return pages, all_that_is_pushed(unfinished[0], caller, monkeypatch)

    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    before = received()
    seeds = [hand.table.game.seed for hand in hands]
    assert [seed in str(before) for seed in seeds] == [True, False, False]
    for hand in unfinished:
        swap_what_is_hidden(hand, seat, random.Random(0))
    assert received() == before


@async_to_sync
async def pushed_beside_asked(match, callers, monkeypatch):
    def play():
        version = match.view()["version"]
        match.play_move()
        return [
            [*match.events(each, version), {"type": "view", "view": match.view(each)}]
            for each in callers
        ]

    pushed, asked = [], []
    async with AsyncExitStack() as stack:
        deliver_messages(monkeypatch)
        links = [
            await stack.enter_async_context(opened(match.path, "view=1", **by_token(each)))
            for each in callers
        ]
        while not asked or not asked[-1][0][-1]["view"]["last_showdown"]:
            asked.append(await sync_to_async(play)())
            pushed.append([await link.hear_all() for link in links])
    return pushed, asked


def test_what_a_move_pushes_is_what_each_caller_could_ask_for(transactional_db, monkeypatch):
    """A move's table holds every card, and its messages are kept for the next socket."""
    match = Match()
    callers = [match.players[0], person(), match.players[1], Caller()]
    pushed, asked = pushed_beside_asked(match, callers, monkeypatch)
    assert pushed == asked


@pytest.mark.parametrize("seat", [0, None])
def test_the_public_parts_name_no_card_that_is_hidden(db, seat):
    match = Match(person(), person(), person())
    caller = Caller() if seat is None else match.players[seat]
    for _ in range(4):
        match.pass_turn()
    match.resign(match.players[2])
    ok(match.move(match.on_turn, DRAW), 201)

    received = json.dumps([match.view(caller), match.events(caller)])
    hidden = set(map(code, hidden_from(match.table.state, seat)))
    assert len(hidden) > 20
    assert hidden.isdisjoint(CARD.findall(received))
    assert match.table.game.seed not in received


def test_the_closing_card_is_its_closers_secret(db):
    match = Match(rules={"limit": 500})
    match.play_until(lambda view: view["hand_number"] == 2)

    closes = [next(e for e in match.events(p) if e["type"] == "closed") for p in match.players]
    assert ["card" in event for event in closes] == [closes[0]["seat"] == seat for seat in (0, 1)]


def test_the_admin_shows_no_card_and_cannot_be_asked_about_one(match, client):
    player = match.off_turn
    keep = match.view(player)["you"]["hand"]
    ok(player.put(f"{match.path}orders/", {"hand_number": 1, "keep": keep}))
    client.force_login(User.objects.create_superuser("operator"))
    seed = match.table.game.seed

    for page in ("", f"{match.id}/change/"):
        text = client.get(f"/admin/games/game/{page}").text
        assert match.id in text
        assert seed not in text
        assert not re.search(r"(&quot;|&#x27;|\")\d{1,2}[oceb]\1", text)
    asking = ["seed__startswith", "snapshot__icontains", "events__data__icontains"]
    for lookup in (*asking, "later_seeds__icontains", "part_of__seed__startswith"):
        assert client.get("/admin/games/game/", {lookup: seed[0]}).status_code == 400


def test_an_operator_can_cancel_a_game(match, client):
    client.force_login(User.objects.create_superuser("operator"))
    client.post("/admin/games/game/", {"action": "cancel", "_selected_action": match.id})

    assert match.events()[-1]["type"] == match.view()["status"] == "cancelled"
