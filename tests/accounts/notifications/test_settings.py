import pytest

from accounts.auth import tokens
from tests.accounts.notifications.support import choose, reader, signed_in
from tests.support.callers import Caller, ok, person

pytestmark = pytest.mark.django_db

FORM = {"mail": "digest", "digest_hour": "20", "time_zone": "America/Lima", "paused": "on"}
NIGHT = {"quiet_from": "00:00", "quiet_until": "07:30"}


def test_a_change_leaves_the_other_settings_alone():
    ana = reader()
    before = ok(ana.get("notifications/settings/"))
    assert (before["mail"], before["mail_address"]) == ("prompt", ana.address)
    changed = choose(ana, time_zone=" america/bogotá ", **NIGHT)
    assert changed == {**before, **NIGHT, "time_zone": "America/Bogota"}
    assert ok(ana.get("notifications/settings/")) == changed


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"time_zone": "../zoneinfo/UTC"}, "time_zone"),
        ({"digest_hour": 24}, "digest_hour"),
        ({"quiet_from": "23:00"}, "quiet_until"),
        ({"quiet_from": "23:00", "quiet_until": "23:00"}, "quiet_until"),
        ({"quiet_from": "25:00", "quiet_until": "08:00"}, "quiet_from"),
        ({"mail": "weekly"}, "mail"),
    ],
)
def test_a_bad_setting_is_named_and_changes_nothing(change, field):
    ana = person()
    before = choose(ana)
    answer = ana.patch("notifications/settings/", {"push": False, **change})
    assert list(ok(answer, 400)["errors"]) == [field]
    assert choose(ana) == before


def test_a_token_for_playing_cannot_see_or_change_where_notifications_go():
    program = Caller(tokens.issue(person().user, scopes=["read", "play"]))
    ok(program.get("notifications/"))
    ok(program.post("notifications/read/"))
    for path in ("notifications/settings/", "webhooks/", "push/subscriptions/"):
        assert (program.get(path).status_code, program.post(path).status_code) == (403, 403)


def test_the_page_saves_and_clears_quiet_hours():
    ana = person()
    browser = signed_in(ana)
    browser.post("/notifications/settings/", {**FORM, **NIGHT, "quiet": "on"})
    saved = {**NIGHT, "mail": "digest", "digest_hour": 20, "time_zone": "America/Lima"}
    assert {**saved, "push": False}.items() <= choose(ana).items()

    page = browser.post("/notifications/settings/", {**FORM, "quiet": "on", "quiet_from": "22:00"})
    assert "Quiet hours need both a start and an end." in page.text
    assert 'value="22:00"' in page.text
    browser.post("/notifications/settings/", {**FORM, **NIGHT})
    assert choose(ana)["quiet_from"] is None


@pytest.mark.parametrize("page", ["", "settings/", "webhooks/", "webhooks/1/"])
def test_the_pages_ask_a_stranger_to_sign_in(client, page):
    assert client.get(f"/notifications/{page}").url.endswith(f"?next=/notifications/{page}")
