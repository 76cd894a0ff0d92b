"""Pages of a leaderboard, each row with its rank."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User
from chinchon_site.core.paging import paginate
from games.lobby.friends import with_friends
from games.rankings.models import ALL_TIME, Rating
from games.rankings.ranks import ORDER, ahead_of, at_or_below, listed, ranks_of
from games.rankings.search import SEARCH_ORDER, with_name_part

ROWS_ABOVE = 5
FOUND_A_PAGE = 20


@dataclass(frozen=True)
class Leaderboard:
    period: str = ALL_TIME
    programs: bool = False
    # Keeps only this person and their friends, ranked among themselves.
    among: User | None = None

    def page(
        self, request: HttpRequest, search: str, around: str
    ) -> tuple[list[dict[str, Any]], str | None]:
        """The rows, and the address of the next page. `around` is a name to start just above."""
        rows = self._listed.select_related("user")
        if search:
            hits = paginate(request, with_name_part(rows, search), SEARCH_ORDER, FOUND_A_PAGE)
            ranks = self._ranks_of(hits.rows)
            return list(map(_row, ranks, hits.rows)), hits.next
        if around and (own := rows.filter(user__in=User.objects.named(around)).first()):
            above = rows.filter(ahead_of(own.standing, own.user_id))
            top = [own, *above.order_by("standing", "-user_id")[:ROWS_ABOVE]][-1]
            rows = rows.filter(at_or_below(top.standing, top.user_id))
        page = paginate(request, rows, ORDER)
        first = self.rank_of(page.rows[0]) if page.rows else 1
        return [_row(rank, rating) for rank, rating in enumerate(page.rows, first)], page.next

    def rating_of(self, user: User) -> Rating | None:
        return self._listed.filter(user=user).first()

    def rank_of(self, rating: Rating) -> int:
        return self._ranks_of([rating])[0]

    @cached_property
    def _listed(self) -> QuerySet[Rating]:
        everyone = listed(self.period, self.programs)
        return everyone.filter(with_friends(self.among)) if self.among else everyone

    def _ranks_of(self, ratings: Sequence[Rating]) -> list[int]:
        if self.among is None:
            return ranks_of(ratings, self.period, self.programs)
        rows = self._listed.values_list("standing", "user_id")
        keys = sorted((-standing, user_id) for standing, user_id in rows)
        return [1 + bisect_left(keys, (-each.standing, each.user_id)) for each in ratings]


def _row(rank: int, rating: Rating) -> dict[str, Any]:
    return {
        "rank": rank,
        "username": rating.user.username,
        "name": rating.user.display_name,
        "avatar": rating.user.avatar,
        "rating": rating.points,
        "games": rating.games,
        "provisional": rating.provisional,
    }
