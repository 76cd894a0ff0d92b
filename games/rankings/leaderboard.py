"""Pages of a leaderboard, each row with its rank."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest

from accounts.base.paging import paginate
from accounts.models import User
from accounts.names import search_key
from games.rankings.models import ALL_TIME, Rating

ORDER = ("-standing", "user_id")
ROWS_ABOVE = 5
FOUND_A_PAGE = 20


@dataclass(frozen=True)
class Leaderboard:
    period: str = ALL_TIME
    programs: bool = False

    def page(
        self, request: HttpRequest, search: str = "", around: User | None = None
    ) -> tuple[list[dict[str, Any]], str | None]:
        """The rows, and the address of the next page. `around` starts a little above a player."""
        rows = self._listed().select_related("user")
        if search:
            found = rows.filter(user__search_key__contains=search_key(search))
            hits = paginate(request, found.annotate(ahead=self._count_ahead()), ORDER, FOUND_A_PAGE)
            return [_row(rating.ahead + 1, rating) for rating in hits.rows], hits.next
        if around and (own := self.rating_of(around)):
            above = self._ahead_of(own).order_by("standing", "-user_id")[:ROWS_ABOVE]
            top = [own, *above][-1]
            rows = rows.filter(standing__lte=top.standing).exclude(
                _ahead(top.standing, top.user_id)
            )
        page = paginate(request, rows, ORDER)
        first = self.rank_of(page.rows[0]) if page.rows else 1
        return [_row(rank, rating) for rank, rating in enumerate(page.rows, first)], page.next

    def rating_of(self, user: User) -> Rating | None:
        return self._listed().filter(user=user).first()

    def rank_of(self, rating: Rating) -> int:
        return self._ahead_of(rating).count() + 1

    def _listed(self) -> QuerySet[Rating]:
        players = Q(user__is_active=True, user__is_program=self.programs)
        return Rating.objects.filter(players, period=self.period, games__gt=0)

    def _ahead_of(self, rating: Rating) -> QuerySet[Rating]:
        return self._listed().filter(_ahead(rating.standing, rating.user_id))

    def _count_ahead(self) -> Subquery:
        ahead = self._listed().filter(_ahead(OuterRef("standing"), OuterRef("user_id")))
        return Subquery(ahead.values(count=Func("pk", function="COUNT")), IntegerField())


def _ahead(standing: int | OuterRef, user_id: int | OuterRef) -> Q:
    """Equal ratings go to the older account. The first term lets the database use its index."""
    return Q(standing__gte=standing) & (Q(standing__gt=standing) | Q(user_id__lt=user_id))


def _row(rank: int, rating: Rating) -> dict[str, Any]:
    return {
        "rank": rank,
        "username": rating.user.username,
        "rating": rating.points,
        "games": rating.games,
        "provisional": rating.provisional,
    }
