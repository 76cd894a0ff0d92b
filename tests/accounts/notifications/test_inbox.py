import json
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.notifications import inbox
from accounts.notifications.models import Delivery, Endpoint, Inbox, Notification
from accounts.services.closing import close_account
from chinchon_site.core.transactions import write_transaction
from tests.accounts.notifications.support import (
    add_webhook,
    choose,
    outdate,
    quiet_now,
    reader,
    signed_in,
    tell,
    together,
)
from tests.support.accounts import exported
from tests.support.callers import Caller, ok, person, refusal

pytestmark = pytest.mark.django_db


def unread(caller):
    return ok(caller.get("notifications/unread/"))


def test_each_person_reads_only_their_own_numbered_from_one():
    ana, luis = person(), person()
    tell(ana, about=[luis])
    tell(luis)
    tell(ana, "game_over", details={"result": "won", "place": 1})

    first, second = ana.read_all("notifications/")
    assert (first["number"], first["type"], first["game"]) == (1, "your_turn", "g1")
    assert (first["players"], first["url"]) == ([luis.username], "http://testserver/games/g1/")
    assert (second["number"], second["details"]) == (2, {"result": "won", "place": 1})
    assert ana.read_all("notifications/?after=1") == [second]
    assert [each["number"] for each in luis.read_all("notifications/")] == [1]
    assert refusal(Caller().get("notifications/")) == (401, "not_authenticated")
    assert refusal(ana.get("notifications/?after=-1")) == (400, "invalid")


def test_a_long_list_comes_in_pages():
    ana = person()
    inbox.post([inbox.NewNotification(ana.user.pk, "your_turn", "g1")] * 620)
    assert ok(ana.get("notifications/"))["next"].endswith("after=500")
    assert [each["number"] for each in ana.read_all("notifications/")] == list(range(1, 621))


def test_reading_and_outdating_change_the_badge_and_only_current_in_the_list():
    ana = person()
    for kind, game in [("timeout", "g1"), ("your_turn", "g1"), *(("your_turn", g) for g in "ab")]:
        tell(ana, kind, game)
    listed = ana.read_all("notifications/")

    outdate(ana, "g1")
    assert unread(ana) == {"count": 3, "games": {"g1": 1, "a": 1, "b": 1}, "waiting": ["a", "b"]}
    assert ok(ana.post("notifications/read/", {"game": "a"}))["games"] == {"g1": 1, "b": 1}
    assert ok(ana.post("notifications/read/")) == {"count": 0, "games": {}, "waiting": []}
    listed[1]["current"] = False
    assert ana.read_all("notifications/") == listed


def test_the_bell_counts_the_games_that_need_me(client):
    ana = person()
    for kind, game in [("table_full", "a"), ("your_turn", "a"), ("reminder", "a")]:
        tell(ana, kind, game)
    tell(ana, "challenge", "b")
    tell(ana, "game_over", "c")
    client.force_login(ana.user)
    assert "data-unread>2<" in client.get("/notifications/").text
    assert (unread(ana)["count"], unread(ana)["waiting"]) == (5, ["a", "b"])


def test_a_move_that_fails_leaves_no_notification_and_no_gap():
    ana = reader()

    def failing_move():
        with write_transaction():
            tell(ana)
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        failing_move()
    assert not Delivery.objects.exists()
    tell(ana)
    assert [each["number"] for each in ana.read_all("notifications/")] == [1]


@pytest.mark.django_db(transaction=True)
def test_games_between_the_same_people_can_move_at_once():
    ana, luis = reader(), reader()

    def play(game, first, second):
        for _ in range(15):
            with write_transaction():
                inbox.post(
                    [
                        inbox.NewNotification(who.user.pk, "your_turn", game)
                        for who in (first, second)
                    ],
                    outdated=[inbox.Outdated(second.user.pk, game, ("your_turn",))],
                )
            inbox.mark_read(first.user.pk)

    together(*(partial(play, f"g{n}", *[ana, luis][:: (-1) ** n]) for n in range(4)))
    for caller in (ana, luis):
        assert [each["number"] for each in caller.read_all("notifications/")] == list(range(1, 61))


def test_a_turn_costs_four_queries_for_people_with_no_channel(django_assert_num_queries):
    ana, luis = person().user, person().user
    with django_assert_num_queries(4):
        inbox.post(
            [inbox.NewNotification(ana.pk, "your_turn", "g1", slow=True)],
            outdated=[inbox.Outdated(luis.pk, "g1", ("your_turn",))],
        )
    with django_assert_num_queries(1):
        inbox.mark_read(luis.pk, "g1")


@pytest.mark.parametrize("path", ["/notifications/", "/api/v1/notifications/"])
def test_queries_do_not_grow_with_the_rows(path):
    ana = person()
    browser, counts = signed_in(ana), []
    browser.get(path)
    for rows in (1, 8):
        for row in range(rows):
            tell(ana, game=f"g{row}", about=[person()])
        with CaptureQueriesContext(connection) as queries:
            assert browser.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_page_puts_what_is_new_first_however_old():
    ana = person()
    tell(ana, game="forgotten", about=[person("<b>x</b>")])
    for _ in range(40):
        tell(ana, "game_over")
    ok(ana.post("notifications/read/", {"game": "g1"}))
    browser = signed_in(ana)

    page = browser.get("/notifications/")
    assert [line.notification.game for line in page.context["new"]] == ["forgotten"]
    assert "It is your turn against &lt;b&gt;x&lt;/b&gt;" in page.text
    assert len(browser.get(page.context["next"]).context["earlier"]) == 10
    browser.post("/notifications/")
    assert unread(ana)["count"] == 0


def test_an_export_has_everything_but_secrets(receiver):
    ana = reader()
    webhook = add_webhook(ana, receiver.origin)
    tell(ana)
    section = exported(ana)["notifications"]
    assert section["received"] == ana.read_all("notifications/")
    assert section["webhooks"][0]["url"] == receiver.origin
    assert {row["channel"] for row in section["deliveries"]} == {"mail", "webhook"}
    assert webhook["secret"] not in json.dumps(section)


def test_closing_an_account_erases_its_inbox_for_good(receiver):
    ana, luis = reader(), person()
    add_webhook(ana, receiver.origin)
    choose(ana, **quiet_now())
    tell(ana)
    tell(luis, about=[ana])

    close_account(ana.user)
    tell(ana, "game_over")

    assert not Delivery.objects.exists()
    assert not Endpoint.objects.exists()
    assert [each.inbox_id for each in Notification.objects.all()] == [luis.user.pk]
    assert Inbox.objects.get(pk=ana.user.pk).quiet_from is None
    assert luis.read_all("notifications/")[0]["players"] == [None]
    assert ana.username not in signed_in(luis).get("/notifications/").text
