"""A series sends one mail and one push for a visit, for its start, and for a round of timeouts."""

import json
from datetime import timedelta

import pytest
from django.db.models import F

from accounts.notifications import outbox
from accounts.notifications.models import Notification
from games.clocks import deadlines
from games.models import Game, LoggedEvent
from tests.accounts.notifications import support
from tests.accounts.notifications.conftest import receiver, smtp  # noqa: F401
from tests.accounts.notifications.support import add_webhook, deliver, reader, signed_in
from tests.support import rigging
from tests.support.callers import ok
from tests.support.games import DRAW, Match
from tests.support.receivers import PushDevice

pytestmark = pytest.mark.django_db


class Series:
    """Six hands among people who have mail and push."""

    def __init__(self, smtp, receiver, seats=2, **terms):  # noqa: F811
        self.smtp, self.receiver = smtp, receiver
        self.people = [reader(name) for name in ("Ana", "Luis", "Eva")[:seats]]
        for each in self.people:
            each.phone = PushDevice(f"{receiver.origin}/{each.user.pk}")
            ok(each.post("push/subscriptions/", each.phone.subscription), 201)
            each.mails = each.pushes = 0
        self.match = Match(*self.people, at_once=6, **terms)
        self.hands = self.match.hands

    def waiting_for(self, player):
        games = Game.objects.filter(waiting_for=player.user).order_by("deadline")
        return [Match.resume(game.pk, *self.people) for game in games]

    def visit(self, player):
        for hand in self.waiting_for(player):
            hand.pass_turn()
            deliver()

    def give_every_turn_to_ana(self):
        for player in self.people[1:]:
            self.visit(player)
        self.let_pass(minutes=5)
        for player in self.people:
            self.news(player)

    def let_pass(self, **duration):
        support.let_pass(**duration)
        span = timedelta(**duration)
        LoggedEvent.objects.update(at=F("at") - span)
        Game.objects.update(started_at=F("started_at") - span)
        Notification.objects.update(deadline=F("deadline") - span)
        for hand in self.hands:
            hand.let_pass(**duration)
        deadlines.sweep()
        deliver()

    def news(self, player):
        """The mails and the pushes since the last call."""
        deliver()
        mails = self.smtp.notices_to(player.address)[player.mails :]
        pushes = self.receiver.at(f"/{player.user.pk}")[player.pushes :]
        player.mails += len(mails)
        player.pushes += len(pushes)
        return mails, [player.phone.read(push) for push in pushes]

    def titles(self, player):
        """What was said since the last call, which is the same by mail and by push."""
        mails, pushes = self.news(player)
        assert [mail["Subject"] for mail in mails] == [push["title"] for push in pushes]
        return [push["title"] for push in pushes]


@pytest.fixture
def new_series(smtp, receiver, settings):  # noqa: F811
    settings.MAIL_DELAY_SECONDS = 60
    return lambda **terms: Series(smtp, receiver, **terms)


@pytest.fixture
def series(new_series):
    """All six hands wait for Ana, and nobody is at the table."""
    made = new_series()
    made.give_every_turn_to_ana()
    return made


TURN = "It is your turn against Ana"


def test_the_start_is_told_once(new_series):
    series = new_series()
    ana, luis = series.people
    series.visit(luis)
    assert series.titles(ana) == []
    series.let_pass(seconds=61)
    assert series.titles(ana) == ["It is your turn against Luis"]
    assert series.titles(luis) == ["Your game against Ana has started"]


def test_a_visit_is_told_once_when_its_last_turn_is_played(series, receiver):  # noqa: F811
    ana, luis = series.people
    add_webhook(luis, f"{receiver.origin}/hook")
    *most, last = series.waiting_for(ana)
    for hand in most:
        hand.pass_turn()
        series.let_pass(seconds=40)
    assert series.titles(luis) == []
    assert len(receiver.at("/hook")) == 5

    last.pass_turn()
    [mail], [push] = series.news(luis)
    assert mail["Subject"] == push["title"] == TURN
    assert mail.text.count("/games/") == 1
    assert push["url"] == f"/games/{most[0].id}/"
    assert push["url"] in mail.text
    assert push["about"] == series.match.id
    posted = [json.loads(post.body)["data"] for post in receiver.at("/hook")]
    assert [each["game"] for each in posted] == [hand.id for hand in [*most, last]]
    assert {each["details"]["series"] for each in posted} == {series.match.id}
    series.let_pass(hours=1)
    assert series.titles(luis) == []


def test_a_pause_of_a_minute_ends_a_visit_with_no_further_request(series):
    """What is due is in the database alone, so this is also what follows a kill."""
    ana, luis = series.people
    first, second, *_ = series.waiting_for(ana)
    first.pass_turn()
    series.let_pass(seconds=45)
    drawn = ok(second.move(ana, DRAW), 201)["you"]["drawn"]
    series.let_pass(seconds=45)
    assert series.titles(luis) == []
    series.let_pass(seconds=16)
    assert series.titles(luis) == [TURN]

    ok(second.move(ana, {"type": "discard", "card": drawn}), 201)
    series.visit(ana)
    assert series.titles(luis) == [TURN]


def test_a_push_whose_sender_was_killed_is_sent_again_as_one(series):
    ana, luis = series.people
    for hand in series.waiting_for(ana):
        hand.pass_turn()
    for channel in ("mail", "push"):
        [destination] = outbox.due_destinations(channel, 10)
        assert len(outbox.lease(destination).deliveries) == 6
    assert series.titles(luis) == []
    series.let_pass(minutes=10)
    assert series.titles(luis) == [TURN]


def test_a_push_that_failed_is_retried_as_one(series, receiver):  # noqa: F811
    ana, luis = series.people
    receiver.status = 500
    series.visit(ana)
    receiver.status = 201
    series.news(luis)
    for _ in range(14):
        series.let_pass(seconds=0.5)
    assert len(series.news(luis)[1]) == 1


def test_a_visit_may_end_with_a_hand_that_ends(new_series):
    series = new_series(rules={"close_in_first_round": True})
    series.give_every_turn_to_ana()
    ana, luis = series.people
    *others, last = series.waiting_for(ana)
    for hand in others:
        hand.pass_turn()
    ok(last.move(ana, DRAW), 201)
    rigging.give(last, 0, "3c 4c 5c 10o 10c 10e 2e 12b")
    assert series.titles(luis) == []
    ok(last.move(ana, {"type": "close", "card": "12b"}), 201)
    assert series.titles(luis) == [TURN]


def test_two_who_are_both_at_the_table_are_not_told_until_one_leaves(series):
    ana, luis = series.people
    first, second, *_ = series.waiting_for(ana)
    for hand in (first, second):
        hand.pass_turn()
        hand.pass_turn()
        series.let_pass(seconds=40)
    assert series.titles(ana) == series.titles(luis) == []
    series.let_pass(seconds=21)
    assert (series.titles(ana), series.titles(luis)) == (["It is your turn against Luis"], [])


@pytest.mark.sqlite
def test_with_three_seats_each_visit_is_told_to_the_next_player(new_series):
    series = new_series(seats=3)
    series.give_every_turn_to_ana()
    for seat, player in enumerate(series.people):
        series.visit(player)
        told = [len(series.titles(each)) for each in series.people]
        assert told == [other == (seat + 1) % 3 for other in range(3)]
        series.let_pass(minutes=5)


def spread_visit(series, player):
    for hand in series.waiting_for(player):
        hand.pass_turn()
        series.let_pass(seconds=50)


@pytest.mark.sqlite
def test_one_reminder_and_one_notice_of_a_round_of_timeouts(series):
    ana, luis = series.people
    spread_visit(series, ana)
    series.news(luis)
    series.let_pass(hours=17, minutes=54)
    for _ in range(8):
        series.let_pass(seconds=50)
    series.let_pass(hours=5, minutes=53)
    assert series.titles(luis) == ["Your time is running out against Ana"]
    assert [row["type"] for row in luis.read_all("notifications/")].count("reminder") == 1

    for _ in range(8):
        series.let_pass(seconds=50)
    [mail], [push] = series.news(luis)
    assert push["title"] == "You ran out of time against Ana: your turn was played for you"
    assert (mail["Subject"], mail.text.count("/games/")) == (push["title"], 1)
    assert series.titles(ana) == ["It is your turn against Luis"]
    assert len(signed_in(luis).get("/notifications/").context["new"]) == 2  # And the start.


@pytest.mark.sqlite
def test_no_second_reminder_follows_the_first_timeout_of_a_slow_visit(series):
    series.give_every_turn_to_ana()
    ana, luis = series.people
    first, *rest = series.waiting_for(ana)
    first.pass_turn()
    series.let_pass(minutes=7)
    for hand in rest:
        hand.pass_turn()
    # The later hands ask again at each half of their time, and last just after the first timeout.
    for minutes in (17 * 60 + 54, 6, 180, 90, 45, 22.5, 11.25, 4.5, 1.5):
        series.let_pass(minutes=minutes)
    kinds = [row["type"] for row in luis.read_all("notifications/")]
    assert (kinds.count("timeout"), kinds.count("reminder")) == (1, 1)


def test_looking_at_any_hand_clears_the_notice_of_the_chat(series):
    ana, luis = series.people
    ok(ana.post(f"{series.match.path}chat/", {"text": "Hola"}), 201)
    unread = Notification.objects.filter(type="chat", read=False)
    assert unread.count() == 1
    last = series.hands[-1]
    ok(luis.put(f"{last.path}seen/", {"version": last.view()["version"]}), 204)
    assert not unread.exists()


def test_hands_left_unplayed_after_the_reminder_get_another(series):
    ana, luis = series.people
    series.visit(ana)
    series.let_pass(hours=18, seconds=1)
    assert series.titles(luis) == [TURN, "Your time is running out against Ana"]
    series.waiting_for(luis)[0].pass_turn()
    series.let_pass(hours=3, minutes=1)
    assert series.titles(luis) == ["Your time is running out against Ana"]


def test_a_forfeit_is_told_once_with_the_result(new_series):
    series = new_series(on_timeout="forfeit")
    series.give_every_turn_to_ana()
    ana, luis = series.people
    series.let_pass(days=1)
    series.let_pass(minutes=2)
    assert series.titles(ana) == ["You lost your game against Luis"]
    assert series.titles(luis) == ["You won your game against Ana"]


def test_the_page_and_the_bell_count_it_once(series):
    ana, _luis = series.people
    page = signed_in(ana).get("/notifications/")
    assert "data-unread>1<" in page.text
    assert ok(ana.get("notifications/unread/"))["waiting"] == [series.match.id]
    turn, start = page.context["new"]
    assert (turn.notification.game, start.notification.type) == (
        series.waiting_for(ana)[0].id,
        "table_full",
    )

    other = next(hand for hand in series.hands if hand.id != series.match.id)
    ok(ana.put(f"{other.path}seen/", {"version": 999}), 204)
    page = signed_in(ana).get("/notifications/").context
    kinds = [[line.notification.type for line in page[part]] for part in ("new", "earlier")]
    assert kinds == [["your_turn"], ["table_full"]]
