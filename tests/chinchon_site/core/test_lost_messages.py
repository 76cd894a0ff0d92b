"""Sockets in this process, where every message is lost until a test turns delivery on."""

import json
from contextlib import AsyncExitStack
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Token, User
from accounts.notifications import inbox
from accounts.sockets.rechecks import recheck_all
from games.scorepad.models import Pad
from tests.games.scorepad.helpers import Keeper
from tests.support.callers import ok, person
from tests.support.games import Match
from tests.support.sockets import by_cookie, by_token, deliver_messages, opened

pytestmark = pytest.mark.django_db(transaction=True)


@async_to_sync
async def after_a_recheck(change, *socket, **headers):
    """The first thing that a socket does about a change whose message it never got."""
    async with opened(*socket, **headers) as link:
        await sync_to_async(change)()
        assert await link.hear_all() == []
        await sync_to_async(recheck_all)()
        output = await link.receive_output(20)
    return json.loads(output["text"]) if "text" in output else output["code"]


def test_a_recheck_finds_a_move():
    match = Match()
    assert after_a_recheck(match.play_move, match.path)["type"] == "drew"


def test_a_recheck_finds_a_notification_and_a_changed_badge():
    match = Match()
    waiting = match.off_turn
    assert after_a_recheck(match.pass_turn, "me/", **by_token(waiting))["type"] == "your_turn"

    badge = after_a_recheck(
        lambda: inbox.mark_read(waiting.user.pk), "me/", "unread=true", **by_token(waiting)
    )
    assert (badge["type"], badge["count"]) == ("unread", 0)


def test_a_recheck_finds_the_next_game():
    match = Match()
    heard = after_a_recheck(match.pass_turn, "me/", "next=1&except=x", **by_token(match.off_turn))
    assert heard == {"type": "next", "game": match.id}


def test_a_recheck_finds_a_changed_score_pad():
    path = f"scorepads/{Keeper().id}/"
    heard = after_a_recheck(lambda: Pad.objects.update(version=F("version") + 1), path)
    assert heard["type"] == "changed"


def test_a_recheck_closes_on_someone_who_left_a_private_table():
    match = Match(person(), person(), seats=3, private=True)
    leaver = match.players[1]
    code = after_a_recheck(
        lambda: ok(leaver.post(f"{match.path}leave/")), match.path, **by_token(leaver)
    )
    assert code == 4401


@pytest.mark.parametrize(
    ("credential", "change"),
    [
        (by_token, lambda: Token.objects.all().delete()),
        (by_token, lambda: User.objects.update(is_active=False)),
        (by_cookie, lambda: Session.objects.all().delete()),
        (by_cookie, lambda: Session.objects.update(expire_date=timezone.now() - timedelta(1))),
        (by_cookie, lambda: User.objects.update(password="another")),
    ],
    ids=["revoked", "suspended", "signed out", "expired", "new password"],
)
def test_a_recheck_closes_a_socket_whose_access_has_ended(credential, change):
    assert after_a_recheck(change, "me/", **credential(person())) == 4401


def test_a_recheck_costs_the_same_queries_for_one_idle_socket_as_for_several():
    match = Match()
    # Unread news that is about no game must not make a socket look behind.
    inbox.post([inbox.NewNotification(match.players[1].user.pk, "league_postponed", "")])

    @async_to_sync
    async def recheck_beside(credentials):
        async with AsyncExitStack() as stack:
            links = [
                await stack.enter_async_context(opened(path, "unread=true", **headers))
                for headers in credentials
                for path in (match.path, "me/")
            ]
            before = await sync_to_async(lambda: len(connection.queries))()
            await sync_to_async(recheck_all)()
            assert not any([await link.hear_all() for link in links])
            return await sync_to_async(lambda: len(connection.queries))() - before

    several = [way(player) for player in match.players for way in (by_token, by_cookie)]
    with CaptureQueriesContext(connection):
        assert recheck_beside(several) == recheck_beside(several[:1]) > 0


def test_what_a_message_brings_is_what_the_log_holds_even_after_a_lost_message(monkeypatch):
    match = Match(preset="corta")
    player, start = match.players[0], match.view()["version"]

    @async_to_sync
    async def listen():
        async with opened(match.path, **by_token(player)) as own, opened(match.path) as public:
            await sync_to_async(match.pass_turn)()
            deliver_messages(monkeypatch)
            await sync_to_async(match.play_to_the_end)()
            return await own.hear_all(), await public.hear_all()

    assert listen() == (match.events(player, start), match.events(person(), start))
