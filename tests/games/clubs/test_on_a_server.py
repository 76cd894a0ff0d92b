"""What needs real threads and jobs."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.games.clubs.helpers import Group
from tests.support.callers import ok, sign_up
from tests.support.server import at_once, wait_for


def test_a_club_has_one_owner_after_its_first_members_all_leave_at_once(server):
    *leaving, last = people = [sign_up(server) for _ in range(5)]
    club = Group(*people)
    answers = at_once(lambda one: one.post(f"{club.path}leave/"), leaving)
    assert {answer.status_code for answer in answers} == {204}
    assert club.roles(last) == {last.username: "owner"}


def test_the_jobs_tell_the_club_and_start_a_table_at_its_time(server):
    ana, luis = sign_up(server), sign_up(server)
    soon = datetime.now(UTC) + timedelta(seconds=3)
    match = Group(ana, luis).table(ana, starts_at=soon.isoformat())
    wait_for(lambda: "club_table" in match.notices(luis))
    ok(luis.post(f"{match.path}join/"))
    wait_for(lambda: match.view()["status"] == "playing")
    assert datetime.fromisoformat(match.events()[0]["at"]) >= soon.replace(microsecond=0)


def test_a_clubs_game_is_sent_to_its_members_only_and_only_while_they_are(server):
    ana, luis, eva, stranger = (sign_up(server) for _ in range(4))
    club = Group(ana, luis, eva)
    path = club.table(ana, luis).path
    with pytest.raises(InvalidStatus, match="404"), server.socket(path, stranger.token):
        pass
    with server.socket(path, eva.token) as watching:
        assert json.loads(watching.recv(10))["number"] == 1
        ok(ana.delete(club.member(eva)), 204)
        with pytest.raises(ConnectionClosed):
            list(iter(lambda: watching.recv(10), None))
