"""What the admin's first page counts by day."""

import re
from datetime import timedelta

import pytest
from django.db import transaction

from accounts.activity.counting import count, start_of_today, today
from accounts.activity.models import DailyCount, Figure
from accounts.models import Token, User
from chinchon_site.core.transactions import write_transaction
from tests.support.accounts import browser_of, new_guest
from tests.support.callers import ok, person
from tests.support.games import Match
from tests.support.server import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def counted(figure):
    return sum(DailyCount.objects.filter(figure=figure).values_list("count", flat=True))


def charts(browser):
    page = browser.get("/admin/", headers={"Accept-Language": "en"}).text
    assert 'href="/moderation/"' in page
    return dict(re.findall(r'role="img" aria-label="([\w ]+): ([\d, ]+)"', page))


@pytest.mark.sqlite
def test_a_person_counts_once_a_day_by_page_or_api_and_a_program_never():
    ana, luis, program = person(), person(), person(is_program=True)
    new_guest()
    ok(ana.get("me/"))
    assert (counted(Figure.NEW_PLAYERS), counted(Figure.RETURNING_PLAYERS)) == (3, 0)

    User.objects.update(last_seen_at=start_of_today() - timedelta(hours=1))
    for _ in range(2):
        Token.objects.update(last_used_at=None)
        ok(ana.get("me/"))
        ok(program.get("me/"))
        browser_of(ana.user).get("/")
        browser_of(luis.user).get("/")
    assert (counted(Figure.NEW_PLAYERS), counted(Figure.RETURNING_PLAYERS)) == (3, 2)


@pytest.mark.sqlite
def test_a_game_counts_when_it_starts_and_a_series_once():
    Match(person(), seats=2)
    assert counted(Figure.GAMES) == 0
    Match().play_turn()
    Match(person(), bots=["easy"]).play_turn()
    Match(at_once=4).hands[1].play_turn()
    assert counted(Figure.GAMES) == 3


def test_counts_at_the_same_instant_add_up_and_one_rolled_back_does_not():
    def count_one(_):
        count(Figure.GAMES)
        transaction.get_connection().close()

    at_once(count_one, range(4))
    with write_transaction():
        count(Figure.GAMES)
        transaction.set_rollback(True)
    assert counted(Figure.GAMES) == 4


@pytest.mark.sqlite
def test_the_admin_draws_thirty_days_at_most_from_the_first_count(monkeypatch):
    browser, day = browser_of(person(is_staff=True).user), today()
    monkeypatch.setattr("chinchon_site.templatetags.overview.today", lambda: day)
    DailyCount.objects.all().delete()
    assert set(charts(browser).values()) == {"0"}
    for ago, figure, number in [
        (2, Figure.NEW_PLAYERS, 5),
        (0, Figure.NEW_PLAYERS, 1),
        (0, Figure.RETURNING_PLAYERS, 3),
        (1, Figure.GAMES, 7),
    ]:
        DailyCount.objects.create(day=day - timedelta(days=ago), figure=figure, count=number)
    assert charts(browser) == {
        "Players": "5, 0, 4",
        "Returning players": "0, 0, 3",
        "Games started": "0, 7, 0",
        "Failed deliveries": "0, 0, 0",
    }
    DailyCount.objects.create(day=day - timedelta(days=30), figure=Figure.GAMES, count=9)
    assert charts(browser)["Games started"] == "0, " * 28 + "7, 0"
