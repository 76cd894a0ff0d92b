"""Rates and caps are exact under concurrency and across processes, and documented."""

import gc
import json
import re
import time
from collections import Counter
from contextlib import ExitStack

import pytest
from django.core.cache import cache
from django.urls import get_resolver
from django.utils.module_loading import import_string
from redis import Redis
from websockets.exceptions import InvalidStatus

from accounts.auth.rates import SIGN_IN_AS_ONE_NAME
from accounts.sockets import slots
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import Throttled
from chinchon_site.operations.local_services import LocalRedis
from games.clubs.membership import NEW_CLUBS
from games.lobby.creation import MOST_OPEN_TABLES
from tests.support.callers import Caller, ok, refusal, sign_up
from tests.support.server import ROOT, Server, at_once, wait_for
from tests.support.stack import migrated_database, through

pytestmark = pytest.mark.service

PAGE = re.sub(r"(?<=\d),(?=\d)", "", (ROOT / "docs/programmer/limits.md").read_text("utf-8"))
MOST_SOCKETS = slots.MOST_SOCKETS_AN_ACCOUNT


def test_the_page_gives_each_constant_its_value():
    rows = re.findall(r"\| (\d+) \|[^|]*\| `(\w+\.[\w.]+)` \|$", PAGE, re.MULTILINE)
    assert len(rows) >= 19
    assert rows == [(str(import_string(name)), name) for _value, name in rows]


def test_the_page_lists_every_rate():
    get_resolver().check()  # Imports every route.
    gc.unfreeze()  # What conftest froze is not listed.
    rates = {one for one in gc.get_objects() if type(one) is Rate}
    source = "".join(
        path.read_text() for app in ("accounts", "games") for path in (ROOT / app).rglob("*.py")
    )
    declared = {
        (str(r.count), str(r.seconds), r.name) for r in rates if f'Rate("{r.name}"' in source
    }
    assert set(re.findall(r"\| (\d+) \| (\d+) \| `([\w-]+)` \|", PAGE)) == declared


@pytest.fixture(scope="module")
def redis(tmp_path_factory, postgres):
    with LocalRedis(tmp_path_factory.mktemp("redis")) as running:
        yield running


@pytest.fixture(scope="module")
def pair(tmp_path_factory, postgres, redis):
    shared = {"DATABASE_URL": migrated_database(postgres), "REDIS_URL": redis.url}
    folder = tmp_path_factory.mktemp("pair")
    with (
        Server(folder, CHINCHON_THROTTLE="on", **shared) as first,
        Server(folder, CHINCHON_THROTTLE="on", **shared) as second,
    ):
        yield [first, second]


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("alone"), CHINCHON_THROTTLE="on") as only:
        yield [only, only]


@pytest.fixture(params=["alone", "pair"])
def webs(request):
    """Two doors to a site with its limits on: one process on SQLite, or two on Redis."""
    return request.getfixturevalue(request.param)


def test_a_rate_lets_exactly_its_count_through(webs):
    player = sign_up(webs[0])
    callers = [through(web, player) for web in webs] * NEW_CLUBS.count
    answers = at_once(lambda caller: caller.post("clubs/", {"name": "Peña"}), callers)
    refused = [answer for answer in answers if answer.status_code != 201]
    assert len(answers) - len(refused) == NEW_CLUBS.count
    assert {refusal(answer) for answer in refused} == {(429, "throttled")}
    assert all(0 < int(answer.headers["Retry-After"]) <= NEW_CLUBS.seconds for answer in refused)
    ok(sign_up(webs[1]).post("clubs/", {"name": "Peña"}), 201)


def test_a_forwarded_address_buys_no_more_sign_ins(webs):
    def guess(number):
        body, origin = (
            {"username": "nobody", "password": "x"},
            {"X-Forwarded-For": f"10.0.0.{number}"},
        )
        return Caller(server=webs[number % 2]).post("tokens/", body, headers=origin).status_code

    most = SIGN_IN_AS_ONE_NAME.count
    assert Counter(at_once(guess, range(most + 6))) == {401: most, 429: 6}


def test_open_tables_stop_exactly_at_their_cap(webs):
    player = sign_up(webs[0])
    callers = [through(web, player) for web in webs] * MOST_OPEN_TABLES
    statuses = at_once(lambda caller: caller.post("games/", {"seats": 2}).status_code, callers)
    assert Counter(statuses) == {201: MOST_OPEN_TABLES, 429: MOST_OPEN_TABLES}


class Sockets(ExitStack):
    def open(self, web, token=None):
        """The socket, or None if it is over the cap."""
        try:
            return self.enter_context(web.socket("lobby/", token))
        except InvalidStatus as error:
            refused = error.response
        assert (refused.status_code, json.loads(refused.body)["code"]) == (429, "throttled")
        assert int(refused.headers["Retry-After"]) > 0
        return None

    def fill(self, webs, token, attempts):
        """The sockets that opened, of those tried twenty at a time."""
        rounds = (
            at_once(lambda web: self.open(web, token), webs * 10) for _ in range(attempts // 20)
        )
        return [link for opened in rounds for link in opened if link]


@pytest.mark.parametrize(
    ("webs", "signed_in"), [("alone", False), ("pair", True)], indirect=["webs"]
)
def test_sockets_stop_exactly_at_their_cap_and_closing_one_makes_room(webs, signed_in):
    token = sign_up(webs[0]).token if signed_in else None
    most = MOST_SOCKETS if signed_in else slots.MOST_SOCKETS_AN_ADDRESS
    with Sockets() as sockets:
        sockets.open(webs[0], token)  # So that the cap falls in the middle of a round.
        opened = sockets.fill(webs, token, most + 20)
        assert len(opened) == most - 1
        assert sockets.open(webs[0], sign_up(webs[0]).token)
        opened[0].close()
        wait_for(lambda: sockets.open(webs[1], token))
        assert sockets.open(webs[0], token) is None


def test_the_sockets_of_a_killed_process_stop_counting(pair, redis):
    survivor, victim = pair
    token, store = sign_up(survivor).token, Redis.from_url(redis.url)
    with Sockets() as sockets:
        earlier = set(store.keys("*socket:*"))
        assert len(sockets.fill([victim, victim], token, MOST_SOCKETS)) == MOST_SOCKETS
        victim.kill()
        assert sockets.open(survivor, token) is None
        for lease in set(store.keys("*socket:*")) - earlier:
            assert 0 < store.ttl(lease) <= slots.LEASE_SECONDS
            store.pexpire(lease, 1)  # As if that time had passed.
        assert len(sockets.fill([survivor, survivor], token, MOST_SOCKETS + 20)) == MOST_SOCKETS
    victim.start()


def test_a_slot_lasts_while_it_is_renewed_and_no_longer(monkeypatch):
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    monkeypatch.setattr(slots, "monotonic", lambda: now[0])
    first = slots.Slot("ana", 1)
    for round_number in range(6):
        now[0] += slots.LEASE_SECONDS / 2
        if round_number == 3:
            cache.clear()  # As when Redis restarts.
        first.renew()
        with pytest.raises(Throttled):
            slots.Slot("ana", 1)
    now[0] += slots.LEASE_SECONDS + 1
    slots.Slot("ana", 1)
    first.release()  # Too late: the slot is another's now.
    with pytest.raises(Throttled):
        slots.Slot("ana", 1)
