"""A score sheet arranged for its page: a grid, and a chart of the totals."""

from typing import Any

from django.utils.translation import gettext as _

from chinchon_site.core.charts import Chart, Series, line_chart


def rows_of(sheet: dict[str, Any]) -> list[dict[str, Any]]:
    """Each hand with a cell for every seat. A hand with nothing to write yet has no row.

    The hands of a series end in any order, so each has its row from the start.
    """
    rows, totals = [], [0] * len(sheet["players"])
    for hand in sheet["hands"]:
        if hand["outcome"] != "unfinished" or hand["left"] or sheet["at_once"]:
            cells = [_cell(hand, seat, before) for seat, before in enumerate(totals)]
            totals = [cell.get("total", before) for cell, before in zip(cells, totals, strict=True)]
            rows.append(hand | {"cells": cells})
    return rows


def totals_chart(sheet: dict[str, Any]) -> Chart | None:
    totals = {player["seat"]: [(0, 0)] for player in sheet["players"]}
    scored = [hand for hand in sheet["hands"] if hand["outcome"] == "scored"]
    if not scored or sheet["at_once"]:
        return None
    for hand in scored:
        for shown in hand["showdown"]["players"]:
            totals[shown["seat"]].append((hand["hand_number"], shown["total"]))
    highest = max(total for points in totals.values() for _hand, total in points)
    limit = sheet["limit"]
    return line_chart(
        _("The totals after each hand. The table on this page has the same figures."),
        [Series(player["name"], totals[player["seat"]]) for player in sheet["players"]],
        # A limit that is still far off would flatten the lines.
        threshold=(limit, _("Limit: %(limit)d") % sheet) if highest * 3 >= limit else None,
    )


def _cell(hand: dict[str, Any], seat: int, total_before: int) -> dict[str, Any]:
    showdown = hand["showdown"] or {"players": [], "closer": None}
    cell = {"left": seat in hand["left"], "closed": seat == showdown["closer"]}
    for shown in showdown["players"]:
        if shown["seat"] == seat and showdown["scored"]:
            cell |= shown | {"reached": total_before + shown["points"]}
    return cell
