"""From a move on the real server to a socket, a mail server, a push service and a webhook."""

import json
import re
from types import SimpleNamespace
from unittest.mock import ANY

import pytest
from standardwebhooks import Webhook
from websockets.exceptions import InvalidStatus

from tests.accounts.notifications.support import add_webhook
from tests.support.callers import ok, sign_up
from tests.support.games import Match
from tests.support.receivers import PushDevice, Receiver
from tests.support.server import Server, wait_for
from tests.support.smtp import SmtpServer, sign_up_verified

pytestmark = pytest.mark.service

CARD = re.compile(r"\b\d{1,2}[oceb]\b|\b(oros|copas|espadas|bastos|coins|cups|swords|clubs)\b")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with SmtpServer() as smtp, Receiver() as receiver:
        environment = {
            "EMAIL_URL": smtp.url,
            "CHINCHON_ALLOWED_HOOKS": receiver.origin,
            "CHINCHON_MAIL_DELAY": "0",
            "CHINCHON_DELIVERY_LEASE": "2",
        }
        with Server(tmp_path_factory.mktemp("notifying"), **environment) as server:
            yield SimpleNamespace(server=server, smtp=smtp, receiver=receiver)


def two_players(site, **terms):
    match = Match(sign_up(site.server), sign_up(site.server), **terms)
    return match, match.on_turn, match.off_turn


def hear(socket):
    return json.loads(socket.recv(30))


def test_a_turn_and_the_end_reach_every_channel_with_no_card(site):
    match = Match(*(sign_up_verified(site.server, site.smtp) for _ in range(2)))
    mover, waiter = match.on_turn, match.off_turn
    wait_for(lambda: site.smtp.notices_to(waiter.address))
    hook = add_webhook(waiter, f"{site.receiver.origin}/hook")
    phone = PushDevice(f"{site.receiver.origin}/phone")
    ok(waiter.post("push/subscriptions/", phone.subscription), 201)

    def heard(count):
        channels = site.smtp.notices_to(waiter.address)[1:], *map(site.receiver.at, paths)
        return all(len(messages) == count for messages in channels) and channels

    paths = ("/hook", "/phone")
    match.play_turn()
    wait_for(lambda: heard(1))
    match.resign(mover)
    mails, posts, pushes = wait_for(lambda: heard(2))

    payloads = [Webhook(hook["secret"]).verify(post.body, post.headers) for post in posts]
    listed = waiter.read_all("notifications/?after=1")
    assert [payload["data"] for payload in payloads] == [row | {"current": True} for row in listed]
    assert [payload["type"] for payload in payloads] == ["your_turn", "game_over"]
    shown = [phone.read(push) for push in pushes]
    assert [mail["Subject"] for mail in mails] == [message["title"] for message in shown]
    assert all(f"{site.server.url}/games/{match.id}/" in mail.text for mail in mails)
    assert {message["url"] for message in shown} == {f"/games/{match.id}/"}
    for text in [*(mail.text for mail in mails), *map(json.dumps, shown + payloads)]:
        assert not CARD.search(re.sub(r"\S*/\S*", "", text))


def test_the_socket_catches_up_and_then_follows(site):
    match, mover, waiter = two_players(site)
    match.play_turn()
    with site.server.socket("me/?after=1", waiter.token) as socket:
        heard = [hear(socket)]
        match.play_turn()
        match.play_turn()
        match.resign(mover)
        heard += [hear(socket), hear(socket)]
    assert [each["type"] for each in heard] == ["your_turn", "your_turn", "game_over"]
    # A turn may have been played before or after the socket read it.
    assert heard == [row | {"current": ANY} for row in waiter.read_all("notifications/?after=1")]


def test_the_socket_counts_what_is_unread_if_asked(site):
    match, _mover, waiter = two_players(site)
    with site.server.socket("me/?after=99&unread=true", waiter.token) as socket:
        assert hear(socket) == {"type": "unread", "count": 1, "games": {match.id: 1}, "waiting": []}
        match.play_turn()
        assert hear(socket)["count"] == 2
        match.play_turn()
        assert hear(socket)["count"] == 1
        ok(waiter.post("notifications/read/"))
        assert hear(socket)["count"] == 0


@pytest.mark.parametrize("token", [None, "wrong"])
def test_the_socket_is_closed_to_strangers(site, token):
    with pytest.raises(InvalidStatus), site.server.socket("me/", token):
        pass


def test_a_server_killed_while_it_sends_loses_nothing(site):
    match, _mover, waiter = two_players(site)
    hook = add_webhook(waiter, f"{site.receiver.origin}/killed")
    key = ok(waiter.get("push/key/"))
    site.receiver.gate.clear()
    match.play_turn()
    wait_for(lambda: site.receiver.at("/killed"))
    site.server.kill()
    site.receiver.gate.set()
    site.server.start()

    wait_for(lambda: waiter.read_all(f"{hook['path']}deliveries/")[0]["state"] == "sent")
    first, second = site.receiver.at("/killed")
    assert (first.body, first.headers["webhook-id"]) == (second.body, second.headers["webhook-id"])
    assert ok(waiter.get("push/key/")) == key
