import time

import pytest
from django.test import Client

from accounts.models import User
from accounts.notifications import inbox
from accounts.notifications.models import Endpoint, Inbox
from chinchon_site.core import pubsub
from games.programs import listeners
from games.rankings.models import ALL_TIME, Rating
from tests.support.callers import Caller, ok, person, sign_up
from tests.support.server import wait_for


@pytest.fixture
def listen(db, monkeypatch):
    """Has these accounts listen in this process, and in no other."""

    def note(*callers):
        topics = [inbox.topic(caller.user.pk) for caller in callers]
        monkeypatch.setattr(pubsub, "topics", lambda: ["lobby", *topics])
        listeners.note_listeners()

    monkeypatch.setattr(listeners, "_is_program", {})
    return note


def program(points=None):
    caller = person(is_program=True)
    if points:
        numbers = {"mu": 25, "sigma": 1, "games": 30, "points": points, "standing": points}
        Rating.objects.create(user=caller.user, period=ALL_TIME, provisional=False, **numbers)
        Rating.objects.create(user=caller.user, period="2027-01", **numbers | {"points": 1})
    return caller


def online(caller=None):
    return [row["username"] for row in (caller or Caller()).read_all("programs/")]


def test_programs_that_listen_are_listed_best_first(listen):
    new, weak, strong, _asleep = program(), program(900), program(1100), program(1200)
    listen(new, weak, strong, person())
    figures = ("username", "rating", "games", "provisional")
    assert [{key: row[key] for key in figures} for row in Caller().read_all("programs/")] == [
        {"username": strong.username, "rating": 1100, "games": 30, "provisional": False},
        {"username": weak.username, "rating": 900, "games": 30, "provisional": False},
        {"username": new.username, "rating": None, "games": 0, "provisional": True},
    ]


def test_a_long_list_is_paged(listen):
    programs = [program(1000), *(program() for _ in range(51))]
    listen(*programs)
    assert online() == [each.username for each in programs]


def test_a_program_stays_for_its_lease_whatever_other_processes_note(listen, monkeypatch):
    first, second, start = program(), program(), time.time()
    listen(first)
    monkeypatch.setattr(time, "time", lambda: start + listeners.LEASE_SECONDS - 5)
    listen(second)
    assert online() == [first.username, second.username]
    monkeypatch.setattr(time, "time", lambda: start + listeners.LEASE_SECONDS + 5)
    assert online() == [second.username]


def test_a_listener_is_looked_up_once(listen, django_assert_num_queries):
    callers = program(), person()
    listen(*callers)
    with django_assert_num_queries(0):
        listen(*callers)


def test_a_webhook_counts_until_a_delivery_fails(db):
    bot, ana = program(), person()
    for caller in (bot, ana):
        Endpoint.objects.create(inbox=inbox_of(caller), channel="webhook", url="unused")
    assert online() == [bot.username]
    Endpoint.objects.update(failures=1)
    assert online() == []


def inbox_of(caller):
    return Inbox.objects.get_or_create(user=caller.user)[0]


def test_a_block_either_way_or_a_suspension_hides_a_program(listen):
    ana, blocked, blocker, suspended = person(), program(), program(), program()
    listen(blocked, blocker, suspended)
    ok(ana.put(f"players/{blocked.username}/block/"), 204)
    ok(blocker.put(f"players/{ana.username}/block/"), 204)
    User.objects.filter(pk=suspended.user.pk).update(is_active=False)
    assert online(ana) == []
    assert online() == [blocked.username, blocker.username]


def test_the_page_offers_a_challenge_to_anyone_but_the_program_itself(listen):
    bot, browser = program(1100), Client(headers={"Accept-Language": "en"})
    assert "No program is online" in browser.get("/programs/").text
    listen(bot)
    challenge = f"/games/challenge/?player={bot.username}"
    page = browser.get("/programs/").text
    assert challenge in page
    assert "<strong>1100</strong>" in page
    browser.force_login(bot.user)
    assert challenge not in browser.get("/programs/").text


def test_a_real_socket_puts_a_program_online(server):
    bot, visitor = sign_up(server, is_program=True), Caller(server=server)
    assert bot.username not in online(visitor)
    with server.socket("me/", bot.token):
        wait_for(lambda: bot.username in online(visitor))
