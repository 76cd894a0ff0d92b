from datetime import UTC, datetime

import pytest

from accounts.models import User
from tests.support.accounts import browser_of
from tests.support.callers import PASSWORD, ok, person, refusal

pytestmark = pytest.mark.django_db


def test_language_and_zone_come_from_the_browser_and_follow_the_person():
    browser = browser_of()
    browser.cookies["time_zone"] = "America/Bogota"
    browser.post("/signup/", {"username": "ana", "password": PASSWORD})
    assert User.objects.values_list("language", "time_zone").get() == ("en", "America/Bogota")
    browser.post("/i18n/setlang/", {"language": "es"})
    elsewhere = browser_of()
    elsewhere.post("/login/", {"login": "ana", "password": PASSWORD})
    assert '<html lang="es"' in elsewhere.get("/account/").text


def test_a_zone_that_does_not_exist_is_ignored_from_a_browser_and_refused_from_a_program():
    browser = browser_of()
    browser.cookies["time_zone"] = "Marte/Olimpo"
    browser.post("/signup/", {"username": "ana", "password": PASSWORD})
    assert User.objects.get().time_zone == "Europe/Madrid"
    assert refusal(person().patch("me/", {"time_zone": "Marte/Olimpo"})) == (400, "invalid")


def test_pages_show_local_time_and_the_api_utc():
    ana = person(date_joined=datetime(2026, 1, 5, 2, tzinfo=UTC))
    assert ok(ana.patch("me/", {"time_zone": " america/bogotá"}))["time_zone"] == "America/Bogota"
    ana.user.tokens.update(created_at=ana.user.date_joined)
    browser = browser_of(ana.user)
    assert "Made on Jan. 4, 2026" in browser.get("/account/tokens/").text
    assert browser.get("/api/v1/me/").json()["joined_at"] == "2026-01-05T02:00:00Z"
