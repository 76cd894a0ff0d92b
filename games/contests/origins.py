from collections.abc import Sequence

from django.http import HttpRequest

from accounts.models import User
from games.contests import competitions, listing, selectors, wording
from games.contests.models import Contest, Entry
from games.models import Game
from games.play.origins import Competition, Origin
from games.play.tables import Table


class ContestOrigin(Origin):
    """Its games are private, so `may_watch` and `shows_seed` guard every route that shows one."""

    hidden_seed_code = "contest_open"
    makes_entries = True
    allows_more_time = False

    def may_watch(self, game: Game, user: User | None) -> bool:
        return selectors.may_see_games(Contest.objects.get(pk=game.origin_id), user)

    def note_shown(self, game: Game, request: HttpRequest) -> None:
        listing.note_sighting(game.origin_id, request)

    def shows_seed(self, game: Game) -> bool:
        return Contest.objects.filter(pk=game.origin_id, closing_due_at=None).exists()

    def hidden_seed_detail(self, game: Game) -> str:
        return wording.why_hidden(Contest.objects.get(pk=game.origin_id))

    def competitions(self, games: Sequence[Game]) -> dict[str, Competition]:
        return competitions.of_entries(Entry.objects.filter(game__in=games))

    def result_details(self, game: Game) -> dict[str, object]:
        entry = Entry.objects.filter(game=game).first()
        return {"contest": entry.contest_id, "margin": entry.margin} if entry else {}

    def allows_hints(self, table: Table) -> bool:
        return False

    def link(self, game: Game) -> str:
        return Contest(pk=game.origin_id).get_absolute_url() if game.is_over else ""


CONTEST = ContestOrigin("contest")
