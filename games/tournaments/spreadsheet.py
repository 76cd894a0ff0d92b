"""The standings as a CSV file."""

import codecs

from django.http import StreamingHttpResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _

from chinchon_site.core.downloads import download
from games.history.spreadsheet import csv_line
from games.tournaments.models import Tournament
from games.tournaments.overview import Overview


def csv_response(tournament: Tournament, separator: str) -> StreamingHttpResponse:
    def figure(points: float) -> str:
        return f"{round(points, 2):g}".replace(".", "," if separator == "semicolon" else ".")

    headings = [_("Place"), _("Player"), _("Account"), _("Points"), _("Head to head")]
    headings += [_("Rivals' points"), _("Games"), _("Withdrew")]
    lines = [codecs.BOM_UTF8 + csv_line(headings, separator)]
    for row, entrant in Overview(tournament).standings:
        account = entrant.user.username if entrant.user and not entrant.user.closed_at else ""
        figures = map(figure, (row.points, row.head_to_head, row.rivals_points))
        withdrew = _("yes") if entrant.withdrawn else _("no")
        cells = [row.rank, entrant.display_name, account, *figures, row.played, withdrew]
        lines.append(csv_line(cells, separator))
    name = f"{slugify(tournament.name) or tournament.id}.csv"
    return download(name, "text/csv; charset=utf-8", iter(lines))
