"""Many accounts on one address: a hall of 100 fits, and one caller does not get 100 allowances."""

from collections import Counter
from datetime import timedelta

import pytest
from django.test import RequestFactory
from django.utils import timezone

from accounts.auth import rates
from accounts.models import User
from accounts.services.jobs import forget_members_addresses
from accounts.sockets import slots
from chinchon_site.core.rates import client_address
from chinchon_site.core.refusals import Throttled
from games.lobby import creation
from games.social import offers
from tests.support.callers import PASSWORD, Caller, ok, person, refusal, unique_name

pytestmark = pytest.mark.django_db

HALL, ELSEWHERE = "2001:db8:0:1::", "2001:db8:0:2::"


@pytest.fixture(autouse=True)
def _limits_on(settings):
    settings.THROTTLE, settings.TRUSTED_PROXIES = True, 1


def opened(path, address, body=None):
    account = ok(Caller().post(path, body, headers={"X-Forwarded-For": address}), 201)
    user = User.objects.get(username=account["username"])
    return Caller(account["token"], user.username, user=user)


def guests(count, network=HALL):
    return [opened("guests/", f"{network}{number + 1}") for number in range(count)]


def member():
    return opened("accounts/", HALL, {"username": unique_name(), "password": PASSWORD})


def tries_to_open(callers, times):
    """An empty body is refused, but counts."""
    return Counter(one.post("games/").status_code for one in callers for _ in range(times))


@pytest.mark.parametrize(
    ("address", "counted"),
    [
        ("2001:DB8:0:1:a:b:c:d", "2001:db8:0:1::/64"),
        ("fe80::1%eth0", "fe80::/64"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("192.0.2.7", "192.0.2.7"),
        ("unknown", "unknown"),
    ],
)
def test_an_address_is_counted_by_its_subscriber(address, counted):
    assert client_address(RequestFactory().get("/", REMOTE_ADDR=address)) == counted


@pytest.mark.sqlite
def test_a_hall_of_100_sits_down_and_its_network_gets_no_more_guests():
    for guest in guests(rates.GUESTS.count):
        ok(guest.post("games/", {"seats": 2}), 201)
        for _socket in range(4):
            slots.take_slot(guest.user, "")
    one_more = Caller().post("guests/", headers={"X-Forwarded-For": f"{HALL}ffff"})
    assert refusal(one_more) == (429, "throttled")
    guests(1, ELSEWHERE)


@pytest.mark.sqlite
def test_guests_share_a_rate_that_spares_members_and_other_networks():
    hall = guests(3)
    assert tries_to_open(hall, 81) == {400: creation.NEW_TABLES.shared.count, 429: 3}
    assert tries_to_open([*guests(1, ELSEWHERE), member(), person()], 1) == {400: 3}
    ok(hall[0].post("me/upgrade/", {"username": "Rosa", "password": PASSWORD}))
    assert tries_to_open(hall, 1) == {400: 1, 429: 2}


@pytest.mark.sqlite
def test_one_guest_cannot_use_up_the_share_of_the_others():
    greedy, other = guests(2)
    assert tries_to_open([greedy], 250)[400] == creation.NEW_TABLES.count
    assert tries_to_open([other], 1) == {400: 1}


def test_new_members_share_for_a_day_and_then_their_address_is_forgotten():
    members, (guest,) = [member() for _ in range(3)], guests(1)
    forget_members_addresses.run()
    assert tries_to_open(members, 81)[429] == 3
    User.objects.update(date_joined=timezone.now() - timedelta(days=1))
    forget_members_addresses.run()
    assert tries_to_open(members, 1) == {400: 3}
    assert list(User.objects.exclude(address_key="")) == [guest.user]
    ok(guest.post("me/deletion/"), 204)
    assert not User.objects.exclude(address_key="").exists()


def test_guests_share_sockets(monkeypatch):
    monkeypatch.setattr(slots, "MOST_SHARED_SOCKETS", 2)
    monkeypatch.setattr(slots, "MOST_SOCKETS_AN_ACCOUNT", 1)
    *held, last = (guest.user for guest in guests(3))
    taken = [slots.take_slot(user, "") for user in held]
    with pytest.raises(Throttled):
        slots.take_slot(last, "")
    taken[0].release()
    assert slots.take_slot(last, "")


def test_guests_share_the_cap_on_waiting_tables(monkeypatch):
    monkeypatch.setattr(creation, "MOST_SHARED_OPEN_TABLES", 2)
    callers = [*guests(3), *guests(1, ELSEWHERE)]
    statuses = [one.post("games/", {"seats": 2}).status_code for one in callers]
    assert statuses == [201, 201, 429, 201]


def test_new_guests_buy_no_more_challenges_to_one_player(monkeypatch):
    monkeypatch.setattr(offers, "MOST_SHARED_UNACCEPTED_A_DAY", 2)
    body = {"username": person().username}
    assert [one.post("challenges/", body).status_code for one in guests(3)] == [201, 201, 429]
