"""`current` and `text`, for programs that relay turns."""

import pytest
from asgiref.sync import async_to_sync
from django.test import Client

from accounts.notifications import inbox
from accounts.notifications.models import Notification
from chinchon_site.core.waits import WAITING
from tests.accounts.notifications.support import outdate, signed_in, tell
from tests.support.callers import person, refusal
from tests.support.sockets import by_token, opened

pytestmark = pytest.mark.django_db


def test_the_text_is_in_the_language_asked_for_or_else_the_accounts():
    ana = person(language="en")
    tell(ana, about=[person("Luis")])

    def text(**headers):
        [row] = (
            Client(headers=by_token(ana) | headers).get("/api/v1/notifications/").json()["results"]
        )
        return row["text"]

    assert text() == "It is your turn against Luis"
    assert text(**{"Accept-Language": "es"}) == "Te toca contra Luis"


def test_every_type_has_a_text():
    ana = person()
    for kind in Notification.Type:
        tell(ana, kind, details={"contest": "c", "round": 1, "table": 2})
    assert len({row["text"] for row in ana.read_all("notifications/")}) == len(Notification.Type)


def test_pages_of_current_ones_are_full_and_skip_none():
    ana = person()
    turns = [inbox.NewNotification(ana.user.pk, "your_turn", game) for game in ("g1", "g2")]
    inbox.post(turns * 510)
    outdate(ana, "g1")
    assert len(ana.get("notifications/?current=true").json()["results"]) == 500
    listed = ana.read_all("notifications/?current=true")
    assert [row["number"] for row in listed] == list(range(2, 1021, 2))
    assert refusal(ana.get("notifications/?current=maybe")) == (400, "invalid")


def test_only_a_current_one_ends_a_wait_for_current_ones():
    ana = person()
    tell(ana)
    outdate(ana)
    answer = signed_in(ana).get("/api/v1/notifications/?current=true&wait=5")
    wait = answer.wsgi_request.META[WAITING]
    tell(ana)
    outdate(ana)
    assert not wait.has_news()
    tell(ana)
    assert wait.has_news()


@pytest.mark.django_db(transaction=True)
def test_the_socket_sends_the_same():
    ana = person(language="en")
    for game in ("g1", "g2"):
        tell(ana, game=game, about=[person()])
    outdate(ana, "g1")

    @async_to_sync
    async def heard(query):
        async with opened("me/", query, **by_token(ana)) as link:
            return link.opening

    old, new = ana.read_all("notifications/")
    assert (old["current"], new["current"]) == (False, True)
    assert (heard(""), heard("current=true")) == ([old, new], [new])
    assert heard("language=es")[0]["text"].startswith("Te toca")
