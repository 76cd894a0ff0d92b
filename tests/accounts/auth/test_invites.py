"""An invite lets any account in, so a token that only reads is never given one."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from asgiref.sync import async_to_sync

from accounts.auth import tokens
from tests.accounts.notifications.support import add_webhook, deliver, tell
from tests.accounts.oauth.support import LocalApp
from tests.games.clubs.helpers import Group
from tests.support.callers import Caller, ok, person
from tests.support.games import Match
from tests.support.receivers import Receiver
from tests.support.sockets import by_token, opened

pytestmark = pytest.mark.django_db(transaction=True)

SECRET = "0123456789abcdef01234567"


def only_reading(caller):
    return Caller(tokens.issue(caller.user, scopes=["read"]))


def tell_of_return_match(caller):
    details, link = {"contest": "c", "invite": SECRET}, f"/contests/c/?invite={SECRET}"
    tell(caller, "contest_return_match", "", details=details, link=link)


def test_no_route_gives_one():
    ana, tomorrow = person(), datetime.now(UTC) + timedelta(days=1)
    table, club = Match(ana, seats=2, private=True, starts_at=tomorrow.isoformat()), Group(ana)
    contest = ok(ana.post("contests/", {}), 201)
    cup = ok(ana.post("tournaments/", {"name": "Copa", "format": "swiss", "private": True}), 201)
    tell_of_return_match(ana)
    invites = {
        table.path: table.invite,
        f"{table.path}calendar/": table.invite,
        "games/": table.invite,
        club.path: club.invite,
        "clubs/": club.invite,
        f"contests/{contest['id']}/": contest["invite"],
        f"tournaments/{cup['id']}/": cup["invite"],
        "notifications/": SECRET,
    }

    def shown_to(caller):
        answers = {path: caller.get(path) for path in invites}
        assert {answer.status_code for answer in answers.values()} == {200}
        # A calendar folds its long lines.
        texts = {path: answer.text.replace("\r\n ", "") for path, answer in answers.items()}
        return {path for path, invite in invites.items() if invite in texts[path]}

    assert shown_to(ana) == set(invites)
    assert shown_to(only_reading(ana)) == set()


def test_a_reader_who_was_given_one_can_still_use_it():
    club = Group(person())
    assert ok(only_reading(person()).get(f"{club.path}?invite={club.invite}"))["id"] == club.id


def test_no_socket_sends_one():
    table = Match(ana := person(), seats=2, private=True)
    tell_of_return_match(ana)

    @async_to_sync
    async def heard(path, caller):
        async with opened(path, "view=1", **by_token(caller)) as link:
            assert link.opening
            return json.dumps(link.opening)

    for path, invite in ((table.path, table.invite), ("me/", SECRET)):
        assert invite in heard(path, ana)
        assert invite not in heard(path, only_reading(ana))


def test_an_apps_webhook_gets_one_only_with_play(settings):
    ana = person()
    callers = [ana, LocalApp().sign_in(ana, "read play"), LocalApp().sign_in(ana, "read")]
    with Receiver() as receiver:
        settings.ALLOWED_HOOKS = [receiver.origin]
        for number, caller in enumerate(callers):
            add_webhook(caller, f"{receiver.origin}/{number}")
        tell_of_return_match(ana)
        deliver()
    bodies = [receiver.at(f"/{number}")[0].body.decode() for number in range(3)]
    assert [body.count(SECRET) for body in bodies] == [2, 2, 0]
