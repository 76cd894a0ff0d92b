from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import PublicRoute
from accounts.models import User
from accounts.services.preferences import local_time
from accounts.services.selectors import player_named
from chinchon_site.core.downloads import download
from chinchon_site.core.paging import CURSOR, list_of, paginate
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import Invalid
from games.engine.rules import PRESETS
from games.history import selectors, serializers, spreadsheet
from games.history.forms import HOUSE_RULES, RESULTS, HistoryFilter
from games.history.records import ended_table, record_lines, record_of
from games.history.replay import replay_of
from games.history.sheet import sheet_of
from games.models import Game
from games.play.tables import visible_table
from games.play.work import WHOLE_LOGS

_DATE = "A day, month or year, included whole: `2026-12-25`, `25/12/2026`, `Dec 2026`, `2026`."
FILTERS = [
    OpenApiParameter("opponent", str, description="A name or part of one, `bot` or `bot:LEVEL`."),
    OpenApiParameter("result", str, enum=list(RESULTS)),
    OpenApiParameter("rules", str, enum=[*PRESETS, HOUSE_RULES]),
    OpenApiParameter("since", str, description=_DATE),
    OpenApiParameter("until", str, description=_DATE),
]
# NDJSON, unless Accept prefers plain text: generated clients cannot read NDJSON.
LINE_TYPES = ["application/x-ndjson", "text/plain"]


class HistoryRoute(PublicRoute):
    workloads = {"GET": "history"}

    def filtered_games(self, player: User) -> QuerySet[Game]:
        # The API is in UTC, but days are the caller's, as on the history's page.
        with local_time(self.request, self.caller):
            form = HistoryFilter(self.request.query_params)
            if not form.is_valid():
                raise Invalid({name: [*map(str, faults)] for name, faults in form.errors.items()})
            return selectors.past_games(player, self.caller, **form.cleaned_data)


class Record(HistoryRoute):
    rates = {"GET": WHOLE_LOGS}

    @extend_schema(responses=serializers.GameRecord)
    def get(self, request: Request, game_id: str) -> Response:
        """A game that is over, with its seed and every card. `chinchon verify` checks it."""
        return Response(record_of(ended_table(game_id, self.caller)))


class Replay(HistoryRoute):
    rates = {"GET": WHOLE_LOGS}

    @extend_schema(parameters=[serializers.ReplayQuery], responses=serializers.GameReplay)
    def get(self, request: Request, game_id: str) -> Response:
        """One hand of a game that is over, move by move, with every card face up."""
        table = ended_table(game_id, self.caller)
        replay = replay_of(table, self.caller, **self.query(serializers.ReplayQuery))
        return Response(replay | serializers.contest_of(table.game))


class Sheet(HistoryRoute):
    workloads = {}  # The table reads it during play, and it is short.

    @extend_schema(responses=serializers.ScoreSheet)
    def get(self, request: Request, game_id: str) -> Response:
        """The score sheet: each hand so far, with its showdown. A series has one for all."""
        return Response(sheet_of(visible_table(game_id, self.caller)))


class History(HistoryRoute):
    @extend_schema(parameters=[*FILTERS, CURSOR], responses=list_of(serializers.PastGame))
    def get(self, request: Request, username: str) -> Response:
        """A player's finished and cancelled games, latest first. Private ones only if I played."""
        player = player_named(username)
        page = paginate(request, self.filtered_games(player), selectors.LATEST_FIRST)
        rows = selectors.summaries_of(page.rows, player, self.caller)
        for row in rows:
            row["contest"] = row["contest"] and serializers.PastContest(row["contest"]).data
        return Response({"results": rows, "next": page.next})


class HistoryTally(HistoryRoute):
    @extend_schema(parameters=FILTERS, responses=serializers.Tally)
    def get(self, request: Request, username: str) -> Response:
        """How many of the same games ended each way."""
        player = player_named(username)
        return Response(selectors.tally(player, self.filtered_games(player)))


class HistoryCsv(HistoryRoute):
    workloads = {"GET": "downloads"}
    rates = {"GET": Rate("history-csv", 30, 600)}

    @extend_schema(parameters=[*FILTERS, serializers.CsvQuery], responses={(200, "text/csv"): str})
    def get(self, request: Request, username: str) -> StreamingHttpResponse:
        """The same games, all of them, for a spreadsheet."""
        player = player_named(username)
        games = self.filtered_games(player)
        with local_time(request, self.caller):
            return spreadsheet.csv_response(
                request, player, games, **self.query(serializers.CsvQuery)
            )


class Records(HistoryRoute):
    workloads = {"GET": "downloads"}
    rates = {"GET": Rate("history-records", 30, 600)}

    @extend_schema(
        parameters=FILTERS,
        responses={(200, *LINE_TYPES): OpenApiResponse(str, "One `GameRecord` a line, in UTF-8.")},
    )
    def get(self, request: Request, username: str) -> StreamingHttpResponse:
        """The records of the same games, streamed. `chinchon verify` checks the file.

        A game whose seed is still secret, as in an open contest, is left out. A series gives a
        record for each of its hands.
        """
        player = player_named(username)
        lines = record_lines(self.filtered_games(player))
        kind = request.get_preferred_type(LINE_TYPES) or LINE_TYPES[0]
        return download(f"chinchon-{player.username}.jsonl", f"{kind}; charset=utf-8", lines)
