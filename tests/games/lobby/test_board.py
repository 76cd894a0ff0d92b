"""The public tables, built once for everybody: what each reader gets, and what nobody may."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags
from websockets.exceptions import InvalidStatus

from accounts.models import Block, User
from accounts.services import relations
from chinchon_site.core import pubsub
from games.lobby import rows
from games.lobby.absence import DESERTED_AFTER
from games.lobby.board import FOR_PROGRAMS, PAGES, Choice, Layout
from games.models import Game
from games.sockets import lobby_feed
from games.sockets.lobby_feed import Reader
from tests.games.pages.support import listed, visitor
from tests.support.callers import Caller, ok, person, sign_up
from tests.support.games import Match
from tests.support.stack import hear

LOBBY = Choice(PAGES["lobby"], "en")
CHOICES = [LOBBY, Choice(PAGES["home"], "es"), Choice(FOR_PROGRAMS, "en")]


def reader(caller=None, choice=LOBBY):
    return Reader(caller and caller.user, choice, "")


def told(*readers):
    """What one reading of the lobby sends to each: a text, or None."""
    changed, texts = lobby_feed._read(list(readers)), []
    for each in readers:
        each.listing = changed.get(each, each.listing)
        texts.append(each.next_message())
    return texts


def test_more_readers_cost_no_query_no_row_and_no_message_more(db):
    Match(), Match(person(), seats=2)
    crowd, costs = [person() for _ in range(6)], []
    for size in (2, 6):
        rows._kept.clear()
        with CaptureQueriesContext(connection) as queries:
            texts = told(*map(reader, crowd[:size]))
        assert all(text is texts[0] for text in texts)
        costs.append((len(queries), len(rows._kept)))
    assert costs[0] == costs[1]


def test_each_reader_gets_what_their_own_page_would_show(db):
    ana, luis, guest = person(), person(), person(is_guest=True)
    rated = Match(ana, seats=2, rated=True)
    live, playing = Match(luis, seats=2, turn_seconds=60), Match(ana, person())
    Block.objects.create(user=luis.user, target=guest.user)
    readers = [
        *map(reader, (ana, luis, guest, None)),
        reader(ana, Choice(PAGES["home"], "en")),
        reader(None, Choice(PAGES["lobby"], "es", "live")),
    ]
    messages = [json.loads(text) for text in told(*readers)]
    both = [live.id, rated.id]
    expected = [both, both, [rated.id], both, [live.id], [live.id]]
    assert [message["open"] for message in messages] == expected
    assert [message["playing"] for message in messages[:2]] == [[], [playing.id]]
    html = [{row["id"]: row["html"] for row in message["changed"]} for message in messages]
    assert "Your game" in html[0][rated.id]
    assert ["<button" in each[rated.id] for each in html[:4]] == [False, True, False, False]
    assert "Sentarme" in html[5][live.id]
    for caller, pushed in zip((ana, luis, guest, None), html, strict=False):
        page = visitor(caller).get("/lobby/")
        assert listed(page) == list(pushed)
        assert all(row in page.text for row in pushed.values())


def test_nothing_private_and_no_hidden_card_is_pushed_or_kept(db):
    ana, luis = person(), person()
    secret = [Match(ana, seats=2, private=True), Match(ana, luis, private=True)]
    public, waiting = Match(ana, luis), Match(luis, seats=2)
    rows._kept.clear()
    for address in ("/", "/lobby/", "/games/", "/friends/"):
        visitor(ana).get(address)
    readers = [reader(caller, choice) for caller in (ana, luis, None) for choice in CHOICES]
    everything = "".join(told(*readers)) + repr(rows._kept)
    assert all(match.id in everything for match in (public, waiting))
    words = [*(match.id for match in secret), *Game.objects.values_list("seed", flat=True)]
    assert not any(word in everything for word in [*words, secret[0].invite])
    cards = set(re.findall(r"""(?:#card-|["'])(\d\d?[oceb])\b""", everything))
    assert cards == {public.view()["discard_top"]}


def test_only_what_has_changed_is_sent(db):
    ana, luis = person(), person()
    renamed, blocked, _same = (Match(host, seats=2) for host in (ana, luis, person()))
    me = reader(person())
    told(me)
    assert told(me) == [None]
    User.objects.filter(pk=ana.user.pk).update(username="Begoña")
    Block.objects.create(user=luis.user, target=me.user)
    message = json.loads(told(me)[0])
    assert message["gone"] == [blocked.id]
    assert [(row["id"], "Begoña" in row["html"]) for row in message["changed"]] == [
        (renamed.id, True)
    ]


def test_a_block_a_new_name_and_a_vacation_are_published(transactional_db, monkeypatch):
    ana, luis = person(), person()
    Match(ana, seats=2)
    published = []
    monkeypatch.setattr(pubsub, "_relay", lambda topic, payload: published.append(topic))
    for change in (
        lambda: relations.block(luis.user, ana.user),
        lambda: relations.unblock(luis.user, ana.user),
        lambda: ana.user.save(update_fields=["nickname"]),
        lambda: ok(ana.put("me/vacation/", {"days": 3})),
    ):
        published.clear()
        change()
        assert "lobby" in published


def test_a_page_never_shows_a_kept_seat_name_or_language(db):
    ana, luis = person(), person()
    match = Match(ana, seats=3)
    assert "1 of 3 seats" in visitor().get("/lobby/").text
    assert "Sentarme" in visitor().get("/lobby/", headers={"Accept-Language": "es"}).text
    ok(luis.post(f"{match.path}join/"))
    assert f"{ana.username}, {luis.username}" in strip_tags(visitor().get("/lobby/").text)
    User.objects.filter(pk=luis.user.pk).update(username="Íñigo")
    assert f"{ana.username}, Íñigo" in strip_tags(visitor().get("/lobby/").text)


def test_an_open_socket_keeps_its_callers_live_table_listed(db):
    here, _gone = (Match(person(), seats=2, turn_seconds=60) for _ in range(2))
    Game.objects.update(active_at=timezone.now() - DESERTED_AFTER)
    host = reader(here.players[0], Choice(PAGES["waiting"], "en"))
    assert json.loads(told(reader(), host)[0])["open"] == [here.id]


def test_more_tables_follow_the_last_one_shown(db, monkeypatch):
    monkeypatch.setitem(PAGES, "lobby", Layout(2))
    ids = [Match(person(), seats=2).id for _ in range(3)][::-1]
    first = visitor().get("/lobby/")
    assert listed(first) == ids[:2]
    assert f'before={ids[1]}" data-more>' in first.text
    last = visitor().get(f"/lobby/?before={ids[1]}")
    assert listed(last) == ids[2:]
    assert "data-more hidden" in last.text


def test_a_program_is_sent_each_change_and_on_coming_back_only_what_it_missed(server):
    ana, luis = sign_up(server), sign_up(server)
    with server.socket("lobby/") as socket:
        socket.recv(20)
        kept, filled = Match(ana, seats=2), Match(ana, seats=2)
        hear(socket, lambda message: filled.id in message["open"])
    with server.socket("lobby/") as socket:
        have = {row["id"]: row for row in json.loads(socket.recv(20))["changed"]}
    assert have[kept.id]["game"] == kept.view(Caller(server=server))
    ok(luis.post(f"{filled.path}join/"))
    new = Match(luis, seats=2)
    stamps = ",".join(row["stamp"] for row in have.values())
    with server.socket(f"lobby/?have={stamps}") as socket:
        message = json.loads(socket.recv(20))
    assert filled.id in message["gone"]
    assert {kept.id, new.id} & {row["id"] for row in message["changed"]} == {new.id}


def test_a_wrong_choice_is_refused_at_the_handshake(server):
    with pytest.raises(InvalidStatus, match="400"):
        server.socket("lobby/?pace=brisk")
