import pytest

from accounts.services.closing import close_account
from games.rankings.models import Rating
from tests.games.rankings.helpers import board, ranked, rated_game
from tests.support.callers import Caller, ok, person, refusal

pytestmark = pytest.mark.django_db


def test_a_month_holds_only_its_own_games():
    rated_game(person(), person())
    Rating.objects.exclude(period="all").update(period="2020-02")

    assert board("period=month") == []
    assert board("period=2020-02") == board()
    assert refusal(Caller().get("rankings/?period=2020-13")) == (400, "invalid")


def test_programs_are_ranked_apart_and_closed_accounts_not_at_all():
    program, ana, luis = person(), person(), person()
    rated_game(program, ana, luis)
    ok(program.patch("me/", {"is_program": True}))
    close_account(ana.user)

    assert ranked(board()) == [(1, luis.username)]
    assert ranked(board("pool=programs")) == [(1, program.username)]
