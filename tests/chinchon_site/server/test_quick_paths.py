"""What was replaced for speed must behave as what it replaced."""

from datetime import timedelta

import pytest
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.auth.sessions import SessionStore
from tests.support.callers import Caller, person
from tests.support.games import Match


@pytest.mark.django_db
def test_a_field_gives_its_fault_in_each_callers_language():
    player = person()

    def fault(language):
        answer = player.post("games/", {"seats": 9}, headers={"Accept-Language": language})
        return answer.json()["errors"]["seats"]

    assert fault("es") != fault("en") != fault("es")


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["{id}/", "{id}/nothing/", "{id}/events/?after=%00", "%00/"])
def test_a_game_answers_a_token_as_it_does_a_visitor(path):
    address = "games/" + path.format(id=Match().id)
    with_token, without = (caller.get(address) for caller in (person(), Caller()))

    assert (with_token.status_code, with_token.json()) == (without.status_code, without.json())
    assert {*without.headers} - {*with_token.headers} <= {"X-Frame-Options"}


@pytest.mark.django_db
def test_a_session_of_djangos_is_read_until_it_expires():
    stored = db.SessionStore()
    stored["who"] = "ana"
    stored.create()
    assert SessionStore(stored.session_key)["who"] == "ana"

    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    expired = SessionStore(stored.session_key)
    assert ("who" in expired, expired.session_key) == (False, None)
