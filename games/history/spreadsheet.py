"""A history as a CSV file that a spreadsheet opens as it was meant."""

import csv
from collections.abc import Iterable
from typing import Any

from django.db.models import Max, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import User
from games.engine.rules import Rules
from games.history.forms import RESULTS
from games.history.selectors import LATEST_FIRST, summary_of
from games.models import Game
from games.play import rule_wording

SEPARATORS = {"comma": ",", "semicolon": ";"}
# Programs count on these columns. A history with a larger table gets more.
USUAL_OPPONENTS = 3
_FORMULA_STARTS = ("=", "+", "-", "@")


def csv_response(
    request: HttpRequest, player: User, games: QuerySet[Game], separator: str
) -> HttpResponse:
    # Excel takes a file for UTF-8 only if it starts with a BOM.
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8")
    name = f"chinchon-{player.username}.csv"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    writer = csv.writer(response, delimiter=SEPARATORS[separator])
    columns = max(USUAL_OPPONENTS, games.aggregate(most=Max("seat_count", default=0))["most"] - 1)
    writer.writerow(_headings(columns))
    for game in games.order_by(*LATEST_FIRST).iterator(500):
        link = request.build_absolute_uri(game.get_absolute_url())
        writer.writerow(map(_inert, [*_cells(game, player, columns), link]))
    return response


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
    ]


def _cells(game: Game, player: User, opponents: int) -> Iterable[Any]:
    summary = summary_of(game, player)
    own = summary["players"].pop(summary["seat"])
    # With its points beside it, a name like 007 or 1-2 is not taken for a number or a date.
    rivals = [f"{rival['name']} [{rival['total']}]" for rival in summary["players"]]
    return [
        timezone.localtime(game.ended_at).strftime("%Y-%m-%d %H:%M"),
        RESULTS[summary["result"]],
        own["place"],
        own["total"],
        *rivals,
        *[""] * (opponents - len(rivals)),
        summary["hands"],
        rule_wording.title(Rules.from_dict(game.rules)),
        _("yes") if game.rated else _("no"),
    ]


def _inert(cell: Any) -> Any:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell
