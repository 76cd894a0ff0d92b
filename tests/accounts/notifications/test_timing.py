from datetime import UTC, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import User
from accounts.notifications import timing
from accounts.notifications.models import Inbox, Notification


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def release(now, channel="push", kind="reminder", deadline=None, zone="Europe/Madrid", **chosen):
    chosen = {"quiet_from": time(23), "quiet_until": time(8), **chosen}
    notification = Notification(type=kind, slow=True, created_at=now, deadline=deadline)
    return timing.release(channel, notification, Inbox(user=User(time_zone=zone), **chosen), now)


@pytest.mark.parametrize(
    ("now", "until", "expected"),
    [
        ("2027-01-10 21:59", time(8), "2027-01-10 21:59"),
        ("2027-01-10 22:00", time(8), "2027-01-11 07:00"),
        ("2027-01-11 06:59", time(8), "2027-01-11 07:00"),
        ("2027-01-11 07:00", time(8), "2027-01-11 07:00"),
        ("2027-01-10 22:10", time(23, 30), "2027-01-10 22:30"),
        ("2027-01-10 22:10", time(0), "2027-01-10 23:00"),
        # The clocks go forward, and 02:30 never comes.
        ("2027-03-27 23:00", time(8), "2027-03-28 06:00"),
        ("2027-03-27 23:00", time(2, 30), "2027-03-28 01:30"),
        # The clocks go back, and 02:30 comes twice.
        ("2027-10-30 23:00", time(8), "2027-10-31 07:00"),
        ("2027-10-31 01:10", time(2, 30), "2027-10-31 01:30"),
    ],
)
def test_quiet_hours_follow_the_clocks_of_madrid(now, until, expected):
    assert release(utc(now), quiet_until=until) == utc(expected)


def test_only_what_would_come_too_late_breaks_quiet_hours():
    night, morning = utc("2027-01-11 01:00"), utc("2027-01-11 07:00")
    soon = morning + timedelta(hours=1)
    assert release(night, deadline=soon) == night
    assert release(night, deadline=morning + timedelta(hours=2)) == morning
    assert release(night, deadline=soon, urgent_breaks_quiet=False) == morning
    assert release(night, kind="your_turn", deadline=soon) == morning
    assert release(night, channel="webhook") == night


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    minute=st.integers(0, 365 * 24 * 60),
    left=st.integers(15, 84 * 60),
    zone=st.sampled_from(["Europe/Madrid", "America/Santiago", "Australia/Lord_Howe"]),
    mail=st.sampled_from(["prompt", "digest"]),
    digest_hour=st.integers(0, 23),
    quiet_from=st.times(),
    quiet_until=st.times(),
)
def test_a_reminder_is_never_held_until_it_is_too_late(minute, left, **chosen):
    now = utc("2027-01-01") + timedelta(minutes=minute)
    deadline = now + timedelta(minutes=left)
    sent = release(now, "mail", deadline=deadline, **chosen)
    assert sent == now or now < sent <= deadline - timing.TIME_TO_ANSWER
