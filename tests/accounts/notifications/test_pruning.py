import pytest

from accounts.notifications import selectors
from accounts.notifications.models import Notification
from games.history.jobs import prune_notifications
from tests.accounts.notifications.support import add_webhook, deliver, let_pass, tell
from tests.support.callers import ok, person
from tests.support.games import Match

pytestmark = pytest.mark.django_db


def numbers(caller, after=0):
    return [row["number"] for row in caller.read_all(f"notifications/?after={after}")]


def test_notifications_are_kept_for_ever_by_default():
    tell(ana := person())
    let_pass(days=10_000)
    prune_notifications.run()
    assert numbers(ana) == [1]


def test_old_ones_go_and_numbers_go_on(settings, monkeypatch):
    settings.NOTIFICATION_DAYS = 30
    monkeypatch.setattr("chinchon_site.core.transactions.BATCH", 2)
    ana = person()
    for days in (0, 0, 2, 29):
        tell(ana, "game_over")
        let_pass(days=days)
    prune_notifications.run()
    assert numbers(ana) == numbers(ana, after=1) == [4]

    let_pass(days=2)
    prune_notifications.run()
    assert numbers(ana) == []
    # Or a socket that never saw them would be found behind at every check.
    assert selectors.last_and_unread([ana.user.pk])[ana.user.pk][0] == 0
    tell(ana)
    assert numbers(ana) == numbers(ana, after=2) == [5]


def test_what_is_true_of_a_running_game_stays_until_it_ends(settings):
    match = Match(person(), person())
    settings.NOTIFICATION_DAYS = 1
    match.pass_turn()
    true = set(Notification.objects.filter(outdated=False))
    assert true < set(Notification.objects.all())
    let_pass(days=2)
    prune_notifications.run()
    assert set(Notification.objects.all()) == true

    ok(match.move(match.on_turn, {"type": "resign"}), 201)
    prune_notifications.run()
    assert {each.type for each in Notification.objects.all()} == {"game_over"}


def test_what_has_yet_to_be_sent_stays_until_it_is(settings, receiver):
    settings.NOTIFICATION_DAYS = 1
    add_webhook(ana := person(), receiver.origin)
    tell(ana, "game_over")
    let_pass(days=2)
    prune_notifications.run()
    deliver()
    prune_notifications.run()
    assert (len(receiver.requests), numbers(ana)) == (1, [])
