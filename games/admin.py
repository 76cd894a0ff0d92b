"""Games for an operator. The fields are listed one by one, so that no hidden card can appear."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.admin import MadeBySite
from games.lobby import seating
from games.models import Game, Seat
from games.play import moves
from games.play.tables import locked_table


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class SeatInline(ReadOnly, admin.TabularInline[Seat, Game]):
    model = Seat
    fields = ["number", "user", "bot", "missed", "away_until", "total", "place", "left"]


@admin.register(Game)
class GameAdmin(ReadOnly, MadeBySite):
    list_display = [
        "id",
        "status",
        "seat_count",
        "at_once",
        "preset",
        "rated",
        "private",
        "created_at",
    ]
    list_filter = ["status", "rated", "private"]
    search_fields = ["=id", "=seats__user__username"]
    ordering = ["-created_at"]
    show_full_result_count = False
    inlines = [SeatInline]
    actions = ["cancel"]
    fields = [
        *["id", "status", "seat_count", "preset", "rated", "private", "created_at"],
        *["origin", "at_once", "part_of"],
        *["rules", "turn_seconds", "on_timeout", "allow_orders", "seed_hash", "version"],
        *["waiting_for", "deadline", "started_at", "active_at", "ended_at"],
    ]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        """A series is one row. Its later hands are found by their own ids."""
        games = queryset.filter(Q(part_of=None) | Q(pk__in=search_term.split()))
        return super().get_search_results(request, games, search_term)

    def has_cancel_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_game")

    @admin.action(description="Cancel the selected games", permissions=["cancel"])
    def cancel(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        for game_id in games.values_list("pk", flat=True):
            with locked_table(game_id) as table:
                if (table.series.game if table.series else table.game).is_over:
                    continue
                if table.has_started:
                    moves.cancel(table, "operator")
                else:
                    seating.close_table(table)
