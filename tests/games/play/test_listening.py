"""What a table's page gets from its sockets in place of requests, and what that costs."""

import asyncio
import json
from contextlib import AsyncExitStack
from functools import partial, wraps

import pytest
from asgiref.sync import async_to_sync, sync_to_async

from accounts.sockets.base import LogSocket
from chinchon_site.core import pubsub
from chinchon_site.core.rates import Rate
from games.play import seen
from games.play.topics import game_topic
from games.sockets import feed, seen_queue
from tests.support.callers import Caller, ok, person
from tests.support.games import Match
from tests.support.sockets import by_cookie, by_token, deliver_messages, opened

pytestmark = pytest.mark.django_db(transaction=True)


def run(call, *arguments):
    return sync_to_async(call)(*arguments)


def spy(monkeypatch, owner, name, calls):
    original = getattr(owner, name)

    @wraps(original)
    def noted(*arguments, **options):
        calls.append(name)
        return original(*arguments, **options)

    monkeypatch.setattr(owner, name, noted)


def kinds(messages):
    return [message["type"] for message in messages]


async def say(link, *messages):
    for message in messages:
        text = message if isinstance(message, str) else json.dumps(message)
        await link.send_input({"type": "websocket.receive", "text": text})
    assert await link.hear_all() == []


@pytest.mark.parametrize("from_here", [True, False], ids=["this process", "another process"])
def test_a_move_is_read_at_most_once_and_written_once_for_all_spectators(monkeypatch, from_here):
    match, calls = Match(), []
    callers = [Caller(), Caller(), person(), *match.players]

    @async_to_sync
    async def listen():
        async with AsyncExitStack() as stack:
            links = [
                await stack.enter_async_context(opened(match.path, "view=1", **by_token(each)))
                for each in callers
            ]
            program = await stack.enter_async_context(opened(match.path))
            for owner, name in [(LogSocket, "_catch_up"), (feed.Feed, "_read")]:
                spy(monkeypatch, owner, name, calls)
            for name in ("event_view", "view_json"):
                spy(monkeypatch, feed, name, calls)
            if from_here:
                deliver_messages(monkeypatch)
            await run(match.play_move)
            if not from_here:
                pubsub.deliver(game_topic(match.id), None)
            heard = [[await link.hear(), await link.hear()] for link in links]
            return heard, await program.hear_all()

    heard, by_program = listen()
    assert [kinds(messages) for messages in heard] == [["drew", "view"]] * 5
    assert kinds(by_program) == ["drew"]
    reads = [] if from_here else ["_read"]
    assert calls == [*reads, *["event_view"] * 3, *["view_json"] * 3]
    assert game_topic(match.id) not in pubsub.topics()


def test_a_moves_answer_is_shared_only_with_its_own_seat(monkeypatch):
    match = Match()
    mover, callers = match.on_turn, [*match.players, Caller()]

    @async_to_sync
    async def listen():
        deliver_messages(monkeypatch)
        async with AsyncExitStack() as stack:
            links = [
                await stack.enter_async_context(opened(match.path, "view=1", **by_token(each)))
                for each in callers
            ]
            answer = await run(match.play_move)
            return answer, [[await link.hear(), await link.hear()][1]["view"] for link in links]

    answer, views = listen()
    assert views == [ok(each.get(match.path)) for each in callers]
    assert answer == views[callers.index(mover)]


def test_a_view_is_in_the_sockets_language():
    match = Match(person(), bots=["easy"])

    @async_to_sync
    async def name_of_the_bot(query, language):
        async with opened(match.path, f"view=1&{query}", **{"accept-language": language}) as link:
            return link.opening[-1]["view"]["players"][1]["name"]

    assert name_of_the_bot("", "en") == name_of_the_bot("language=en", "es") == "Pipo (easy bot)"
    assert name_of_the_bot("language=xx", "es") == "Pipo (bot fácil)"


def test_a_change_with_no_event_brings_a_view_and_orders_reach_only_their_player(monkeypatch):
    match = Match(person(), seats=2)
    host, guest = match.players = match.players[0], person()

    @async_to_sync
    async def listen():
        deliver_messages(monkeypatch)
        async with (
            opened(match.path, "view=1", **by_token(host)) as own,
            opened(match.path, "view=1") as public,
        ):

            async def after(call, *arguments):
                ok(await run(call, *arguments))
                while (message := await own.hear())["type"] != "view":
                    pass
                await own.hear_all()
                return message["view"], kinds(await public.hear_all())

            assert own.opening[-1]["view"]["status"] == "open"
            view, _ = await after(guest.post, f"{match.path}join/")
            assert view["you"]["hand"]
            if view["turn"] == 0:
                await run(match.pass_turn)
                await own.hear_all(), await public.hear_all()
            view, others = await after(host.put, f"{match.path}orders/", {"hand_number": 1})
            assert (view["you"]["orders"]["hand_number"], others) == (1, [])
            view, others = await after(host.delete, f"{match.path}orders/")
            assert (view["you"]["orders"], others) == (None, [])
            view, others = await after(guest.put, "me/vacation/", {"days": 3})
            assert view["players"][1]["vacation_until"]
            assert others == ["table", "view"]

    listen()


def test_seen_is_taken_from_a_player_who_may_play_at_the_routes_rate(monkeypatch, settings):
    match = Match()
    me, version = match.on_turn, match.view()["version"]
    reader = Caller(ok(me.post("me/tokens/", {"scopes": ["read"]}), 201)["token"])
    nonsense = ["", "{", "[" * 4000, "[]", {"type": "seen"}, {"type": "move", "version": 1}]
    nonsense += [{"type": "seen", "version": bad} for bad in (-1, True, "1", 1.5, None)]

    @async_to_sync
    async def send(headers, *messages):
        async with opened(match.path, **headers) as link:
            await say(link, *messages)

    def state():
        return match.view(me)["you"]["seen"], ok(me.get("notifications/unread/"))["count"]

    def up_to(number):
        return {"type": "seen", "version": number}

    for stranger in (Caller(), person(), reader):
        send(by_token(stranger), up_to(version))
    send(by_token(me), *nonsense)
    assert state() == (0, 2)

    settings.THROTTLE = True
    monkeypatch.setattr(seen, "RATE", Rate("seen", 2, 60))
    for number in (1, 0, version):
        send(by_cookie(me), up_to(number))
    assert state() == (1, 2)
    settings.THROTTLE = False
    send(by_token(me), up_to(10**30))
    assert state() == (version, 0)


def test_looks_that_come_together_are_stored_together(monkeypatch):
    match, calls = Match(), []
    monkeypatch.setattr(seen_queue, "GATHER_SECONDS", 0)
    spy(monkeypatch, seen_queue, "_write", calls)

    @async_to_sync
    async def look():
        for seat, version in [(0, 2), (0, 1), (1, 1)]:
            seen_queue.note(stores[seat], version)
        await asyncio.wait(seen_queue._writers)

    stores = [partial(seen.mark_seen, match.id, each.user.pk) for each in match.players]
    look()
    assert ([seat.seen for seat in match.table.seats], calls) == ([2, 1], ["_write"])


def test_play_at_the_game_left_out_costs_the_inbox_no_read(monkeypatch):
    me, friend, calls = person(), person(), []
    here, other = Match(me, friend), Match(me, friend)
    other.play_until(lambda view: view["turn"] == 1)
    ok(me.post("notifications/read/", {"game": other.id}))

    @async_to_sync
    async def listen():
        deliver_messages(monkeypatch)
        async with opened("me/", f"unread=true&next=1&except={here.id}", **by_token(me)) as link:
            assert link.opening == [
                {"type": "unread", "count": 0, "games": {}, "waiting": []},
                {"type": "next", "game": None},
            ]
            spy(monkeypatch, LogSocket, "_catch_up", calls)
            for _ in range(2):
                await run(here.pass_turn)
                await run(seen.mark_seen, here.id, me.user.pk, 1000)
            assert (await link.hear_all(), calls) == ([], [])
            await run(other.pass_turn)
            assert await link.hear_all() == [
                {"type": "unread", "count": 1, "games": {other.id: 1}, "waiting": [other.id]},
                {"type": "next", "game": other.id},
            ]

    listen()
