from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.base.api import Route, Shape
from accounts.base.paging import CURSOR, list_of, paginate
from accounts.base.refusals import Invalid
from accounts.base.throttle import Rate
from accounts.models import User
from accounts.preferences import local_time
from games.engine.rules import PRESETS
from games.history import selectors, spreadsheet
from games.history.api import answers
from games.history.filters import HOUSE_RULES, RESULTS, HistoryFilter
from games.history.records import WHOLE_LOGS, ended_table, record_of
from games.history.replay import FIRST_DEAL, replay_of
from games.history.sheet import sheet_of
from games.models import Game
from games.selectors import visible_table

_DATE = "A day, month or year, included whole: `2026-12-25`, `25/12/2026`, `Dec 2026`, `2026`."
FILTERS = [
    OpenApiParameter("opponent", str, description="A name or part of one, `bot` or `bot:LEVEL`."),
    OpenApiParameter("result", str, enum=list(RESULTS)),
    OpenApiParameter("rules", str, enum=[*PRESETS, HOUSE_RULES]),
    OpenApiParameter("since", str, description=_DATE),
    OpenApiParameter("until", str, description=_DATE),
]


class ReplayQuery(Shape):
    move = serializers.IntegerField(default=FIRST_DEAL, help_text="The number of any event.")


class CsvQuery(Shape):
    separator = serializers.ChoiceField(list(spreadsheet.SEPARATORS), default="comma")


class LookBack(Route):
    permission_classes = [AllowAny]

    def filtered_games(self, player: User) -> QuerySet[Game]:
        # The API is in UTC, but days are the caller's, as on the history's page.
        with local_time(self.request, self.caller):
            form = HistoryFilter(self.request.query_params)
            if not form.is_valid():
                raise Invalid({name: [*map(str, faults)] for name, faults in form.errors.items()})
            return selectors.past_games(player, self.caller, **form.cleaned_data)


class Record(LookBack):
    rates = {"GET": WHOLE_LOGS}

    @extend_schema(responses=answers.GameRecord)
    def get(self, request: Request, game_id: str) -> Response:
        """A game that is over, with its seed and every card. `chinchon verify` checks it."""
        return Response(record_of(ended_table(game_id, self.caller)))


class Replay(LookBack):
    rates = {"GET": WHOLE_LOGS}

    @extend_schema(parameters=[ReplayQuery], responses=answers.GameReplay)
    def get(self, request: Request, game_id: str) -> Response:
        """One hand of a game that is over, move by move, with every card face up."""
        table = ended_table(game_id, self.caller)
        return Response(replay_of(table, self.caller, **self.query(ReplayQuery)))


class Sheet(LookBack):
    @extend_schema(responses=answers.ScoreSheet)
    def get(self, request: Request, game_id: str) -> Response:
        """The score sheet: each hand so far, with its showdown."""
        return Response(sheet_of(visible_table(game_id, self.caller)))


class History(LookBack):
    @extend_schema(parameters=[*FILTERS, CURSOR], responses=list_of(answers.PastGame))
    def get(self, request: Request, username: str) -> Response:
        """A player's finished and cancelled games, latest first. Private ones only if I played."""
        player = selectors.player_named(username)
        page = paginate(request, self.filtered_games(player), selectors.LATEST_FIRST)
        return page.response(lambda game: selectors.summary_of(game, player))


class Tally(Shape):
    won = serializers.IntegerField()
    lost = serializers.IntegerField()
    cancelled = serializers.IntegerField()


class HistoryTally(LookBack):
    @extend_schema(parameters=FILTERS, responses=Tally)
    def get(self, request: Request, username: str) -> Response:
        """How many of the same games ended each way."""
        player = selectors.player_named(username)
        return Response(selectors.tally(player, self.filtered_games(player)))


class HistoryCsv(LookBack):
    rates = {"GET": Rate("history-csv", 30, 600)}

    @extend_schema(parameters=[*FILTERS, CsvQuery], responses={(200, "text/csv"): str})
    def get(self, request: Request, username: str) -> HttpResponse:
        """The same games, all of them, for a spreadsheet."""
        player = selectors.player_named(username)
        games = self.filtered_games(player)
        with local_time(request, self.caller):
            return spreadsheet.csv_response(request, player, games, **self.query(CsvQuery))
