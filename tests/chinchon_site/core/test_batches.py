"""What grows with a player's past is read, written and erased a little at a time."""

import json
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.auth.jobs import forget_expired_sessions
from accounts.models import User
from accounts.notifications import inbox
from accounts.notifications.models import Notification
from accounts.services import closing
from accounts.services.jobs import erase_closed_accounts
from chinchon_site.core import paging
from chinchon_site.core.downloads import json_parts
from chinchon_site.core.paging import in_batches
from chinchon_site.core.transactions import BATCH
from games.lobby.receivers import RESIGNED_AT_ONCE
from games.models import Game
from tests.support.accounts import exported
from tests.support.callers import Caller, ok, person
from tests.support.games import Match

pytestmark = pytest.mark.django_db


def notify(caller, count):
    inbox.post([inbox.NewNotification(caller.user.pk, "game_over", "AAAAAAAA")] * count)


def test_a_large_account_closes_at_once_and_is_erased_in_batches():
    ana, luis = person(), person()
    for _ in range(RESIGNED_AT_ONCE + 2):
        Match(ana, luis)
    waiting, own = Match(ana, seats=2), Notification.objects.filter(inbox=ana.user.pk)
    notify(ana, 2 * BATCH)
    closing.close_account(ana.user)

    assert ana.get("me/").status_code == 401
    assert waiting.view(luis)["status"] == "cancelled"
    assert Game.objects.filter(status="playing").count() == 2
    assert own.count() > BATCH
    erase_closed_accounts.run()
    assert not own.exists()
    assert not Game.objects.filter(status="playing").exists()
    assert User.objects.get(pk=ana.user.pk).erase_at is None


def test_a_purge_deletes_a_batch_to_a_transaction():
    now = timezone.now()
    Session.objects.bulk_create(
        Session(f"key{number}", "", now + timedelta(days=-1 if number else 1))
        for number in range(2 * BATCH + 2)
    )
    with CaptureQueriesContext(connection) as queries:
        forget_expired_sessions.run()
    assert sum(query["sql"].startswith("SAVEPOINT") for query in queries) == 3
    assert Session.objects.get().pk == "key0"


def test_batches_miss_and_repeat_no_row_among_equals(monkeypatch):
    monkeypatch.setattr(paging, "POSITIONS_AT_ONCE", 4)
    ids = {Match(person(), seats=2).id for _ in range(5)}
    Game.objects.update(created_at=timezone.now())
    batches = list(in_batches(Game.objects.values("id"), ["-created_at", "-id"], size=2))
    assert [len(batch) for batch in batches] == [2, 2, 1]
    assert {row["id"] for batch in batches for row in batch} == ids


def test_an_export_reads_nothing_that_grows_until_it_is_sent(client):
    ana = person()
    Match(ana, person()).resign(ana)
    notify(ana, 450)
    client.force_login(ana.user)
    with CaptureQueriesContext(connection) as queries:
        assert client.get("/account/export/").streaming
    assert not [q for q in queries if "games_game" in q["sql"] or "s_notification" in q["sql"]]
    numbers = [row["number"] for row in exported(ana)["notifications"]["received"]]
    assert numbers == [row["number"] for row in ana.read_all("notifications/")]
    assert len(numbers) > 450


def test_batches_sort_the_rows_once(django_assert_num_queries):
    ana = person()
    notify(ana, 20)
    with django_assert_num_queries(1 + 10 + 1):  # The last finds that no row is left.
        list(in_batches(Notification.objects.all(), ["created_at", "id"], size=2))


def test_each_game_adds_one_query_to_an_export_which_reads_its_log():
    ana, luis = person(), person()

    def queries_after(games):
        for _ in range(games):
            Match(ana, luis).resign(ana)
        cache.clear()
        with CaptureQueriesContext(connection) as queries:
            exported(ana)
        return len(queries)

    with_one = queries_after(1)
    assert queries_after(9) == with_one + 9


def test_streamed_json_is_json():
    value = {"a": iter([]), 'ñ"': {"b": iter([1, {"c": None}]), "d": {}}, "e": [1]}
    expected = {"a": [], 'ñ"': {"b": [1, {"c": None}], "d": {}}, "e": [1]}
    assert json.loads(b"".join(json_parts(value))) == expected


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("game-lengths/", {"seats": 2, "bots": [0] * 21_000}),
        ("rule-descriptions/", {"rules": {f"k{number}": 0 for number in range(5000)}}),
        ("showdowns/", {"hands": [[0] * 10_000, []]}),
        ("showdowns/", {"hands": [[]] * 10_000, "totals": [""] * 5000}),
        ("scorepads/", {"names": [None] * 10_000}),
        ("accounts/", {"username": "ana", "password": "x", "scopes": [0] * 20_000}),
    ],
)
def test_a_long_list_gets_a_short_refusal(path, body):
    answer = Caller().post(path, body)
    assert ok(answer, 400)["errors"]
    assert len(answer.content) < 20_000
