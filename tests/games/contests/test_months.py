from datetime import date

import pytest

from accounts.models import User
from games.contests import months
from games.contests.models import Contest, Entry
from tests.games.contests.test_daily import todays
from tests.games.pages.support import visitor
from tests.support.callers import Caller, ok, person


@pytest.mark.django_db(transaction=True)
def test_the_month_ranks_listed_results_by_days_won(monkeypatch):
    ana, luis, cheat, suspended, quitter = (person() for _ in range(5))

    def played(day, margins):
        """Their games are resigned, and given these margins."""
        daily = todays()
        for player, margin in margins.items():
            game = daily.resign(player).id
            if margin is not None:
                Entry.objects.filter(game=game).update(score=margin)
        kept = Contest.objects.get(pk=daily.id)
        kept.pk, kept.day = f"daily-{day}", day
        kept.save()
        Entry.objects.filter(contest=daily.id).update(contest=kept)

    def table(caller, query=""):
        rows = caller.read_all(f"daily-deals/month/{query}")
        return [(row["rank"], row["username"], row["won"], row["played"]) for row in rows]

    played(date(2020, 2, 29), {luis: 50})
    played(date(2020, 3, 1), {ana: 1, luis: 40, person(is_guest=True): 9, quitter: None})
    played(date(2020, 3, 2), {ana: 2, luis: -5, cheat: 99, suspended: -1})
    Entry.objects.filter(user=cheat.user).update(struck_out=True)
    monkeypatch.setattr(months, "today", lambda: date(2020, 3, 2))
    first_two = [(1, ana.username, 2, 2), (2, luis.username, 1, 2)]
    assert table(Caller()) == [*first_two, (3, suspended.username, 0, 1)]
    User.objects.filter(pk=suspended.user.pk).update(is_active=False)
    assert table(Caller()) == first_two
    assert table(luis, "?among=friends") == [(1, luis.username, 1, 2)]
    ok(luis.put(f"players/{ana.username}/follow/"), 204)
    assert table(luis, "?among=friends") == first_two
    assert ana.username in visitor().get("/rankings/").text
    assert ana.username not in visitor(quitter).get("/rankings/?among=friends").text
