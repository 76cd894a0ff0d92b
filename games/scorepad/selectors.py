"""A pad as the API and the page show it."""

from typing import Any

from django.urls import reverse

from games.api.rule_serializers import described
from games.engine.cards import codes
from games.engine.deck import deck_for
from games.scorepad import pads
from games.scorepad.models import Pad
from games.scorepad.sheet import Line, run_of_seven, sheet_of


def describe_pad(code: str) -> dict[str, Any]:
    """The answer includes the pad's key only if `code` is that key."""
    pad = pads.find(code)
    sheet = sheet_of(pad)
    standings, result = sheet.standings, sheet.standings.result
    return {
        "id": pad.id,
        "key": code.lower() if pads.is_key(code) else None,
        "watch_url": reverse("scorepad-sheet", args=[pad.id]),
        "version": pad.version,
        "expires_at": pad.expires_at,
        **described(pad.rules),
        "deck": codes(deck_for(pad.rules).cards),
        "closing_scores": _closing_scores(pad),
        "status": "finished" if result else "incomplete" if sheet.incomplete else "playing",
        "hand_number": standings.hand_number,
        "first_dealer": pad.first_dealer,
        "dealer": None if result else standings.dealer,
        "starter": None if result else standings.seat_after(standings.dealer),
        "winners": list(result.winners) if result else [],
        "not_taken": pad.not_taken or None,
        "players": [
            {
                "seat": seat,
                "name": name,
                "total": standings.totals[seat],
                "out": standings.is_out(seat),
                "reentries_used": standings.reentries_used[seat],
                "place": result.places[seat] if result else None,
            }
            for seat, name in enumerate(pad.names)
        ],
        "hands": [
            {"id": line.hand.pk, "number": number, "request_key": line.hand.request_key}
            | describe_line(line)
            for number, line in enumerate(sheet.lines, start=1)
        ],
    }


def _closing_scores(pad: Pad) -> dict[str, int | None]:
    rules = pad.rules
    chinchon = run_of_seven(rules)
    return {
        "clean_close": rules.clean_close,
        "chinchon": None if chinchon.wins else chinchon.points,
        "wild_chinchon": run_of_seven(rules, wild=True).points if deck_for(rules).wilds else None,
    }


def describe_line(line: Line) -> dict[str, Any]:
    scores = [_score(line, seat) for seat in range(len(line.points))]
    return {
        "status": line.status,
        "closer": line.hand.closer,
        "chinchon": line.hand.chinchon,
        "scores": scores,
        "showdown": line.hand.showdown and _showdown(line, scores),
    }


def _score(line: Line, seat: int) -> dict[str, Any]:
    before, after = line.before, line.after
    playing = before is not None and not before.is_out(seat)
    score = {
        "seat": seat,
        "points": line.points[seat],
        "playing": playing,
        "left": seat in line.hand.left,
    }
    if not (playing and before and after):
        return score | {"total": None, "out": False, "reentered": False, "reached": None}
    reentered = after.reentries_used[seat] > before.reentries_used[seat]
    return score | {
        "total": after.totals[seat],
        "out": after.is_out(seat),
        "reentered": reentered,
        "reached": before.totals[seat] + (line.points[seat] or 0) if reentered else None,
    }


def _showdown(line: Line, scores: list[dict[str, Any]]) -> dict[str, Any]:
    """The stored melds, with totals from the current sheet, which a correction may change."""
    stored: dict[str, Any] = line.hand.showdown or {}
    result = line.after and line.after.result
    return stored | {
        "hand_number": line.before and line.before.hand_number,
        "winners": list(result.winners) if result else [],
        "players": [
            shown | {key: scores[shown["seat"]][key] for key in ("total", "out", "reentered")}
            for shown in stored["players"]
        ],
    }
