"""A history as a CSV file that a spreadsheet opens as it was meant."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Max, QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import User
from chinchon_site.core.downloads import download
from chinchon_site.core.paging import in_batches
from games.engine.rules import Rules
from games.history.forms import RESULTS
from games.history.selectors import LATEST_FIRST, note_on, summaries_of
from games.models import Game
from games.play import rule_wording
from games.play.origins import is_an_entry

SEPARATORS = {"comma": ",", "semicolon": ";"}
LEAST_OPPONENT_COLUMNS = 3
_FORMULA_STARTS = ("=", "+", "-", "@")


def csv_response(
    request: HttpRequest, player: User, games: QuerySet[Game], separator: str
) -> StreamingHttpResponse:
    most_seats = games.aggregate(most=Max("seat_count", default=0))["most"]
    columns = max(LEAST_OPPONENT_COLUMNS, most_seats - 1)
    has_contests = games.filter(is_an_entry("")).exists()
    contest_headings = [_("Margin"), _("Entrants")] if has_contests else []

    def lines() -> Iterator[bytes]:
        # Excel takes a file for UTF-8 only if it starts with a BOM.
        yield codecs.BOM_UTF8 + csv_line(_headings(columns) + contest_headings, separator)
        for batch in in_batches(games, LATEST_FIRST):
            for game, summary in zip(batch, summaries_of(batch, player, None), strict=True):
                cells = _cells(request, game, summary, columns)
                if contest := summary["contest"]:
                    cells += [contest.margin, contest.entrants]
                elif has_contests:
                    cells += ["", ""]
                yield csv_line(cells, separator)

    return download(f"chinchon-{player.username}.csv", "text/csv; charset=utf-8", lines())


def csv_line(cells: Iterable[Any], separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=SEPARATORS[separator]).writerow(map(_escape_formula, cells))
    return text.getvalue().encode()


def _headings(opponents: int) -> list[str]:
    return [
        _("Date"),
        _("Result"),
        _("Place"),
        _("Points"),
        *(f"{_('Opponent')} {count}" for count in range(1, opponents + 1)),
        _("Hands"),
        _("Rules"),
        pgettext("a game", "Rated"),
        _("Link"),
        _("Rating change"),
        _("Note"),
    ]


def _cells(request: HttpRequest, game: Game, summary: dict[str, Any], opponents: int) -> list[Any]:
    note, contest = note_on(summary), summary["contest"]
    own = summary["players"].pop(summary["seat"])
    # With its points beside it, a name like 007 or 1-2 is not taken for a number or a date.
    rivals = [f"{rival['name']} [{rival['total']}]" for rival in summary["players"]]
    place, path = own["place"], game.get_absolute_url()
    rules = rule_wording.title(Rules.from_dict(game.rules), game.seat_count)
    if contest:
        rivals, path, rules = [contest.title], contest.url, ""
        place = contest.rank if contest.listed else ""
    rivals += [""] * (opponents - len(rivals))
    return [
        timezone.localtime(game.ended_at).strftime("%Y-%m-%d %H:%M"),
        RESULTS[summary["result"]],
        place,
        own["total"],
        *rivals,
        summary["hands"],
        rules,
        _("yes") if game.rated else _("no"),
        request.build_absolute_uri(path),
        summary["rating_change"],
        note,
    ]


def _escape_formula(cell: Any) -> Any:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell
