"""The evidence of the site's own reports, for moderation/evidence.html."""

from datetime import datetime
from math import sqrt
from typing import Any

from django import template

from accounts.models import Report, User
from games.moderation.suspects_figures import Figures, total
from games.review.scale import precision_of

register = template.Library()


@register.simple_tag
def evidence_of(report: Report) -> dict[str, Any]:
    evidence: dict[str, Any] = report.evidence
    games = [
        game | {"ended_at": datetime.fromisoformat(game["ended_at"])} for game in evidence["games"]
    ]
    if evidence["sign"] == "linked":
        return evidence | {"games": games, "other": User.objects.get(pk=evidence["other"])}
    figures = [Figures._make(game[name] for name in Figures._fields) for game in games]
    whole = total(figures)
    return evidence | {
        "games": [game | _shown(own) for game, own in zip(games, figures, strict=True)],
        **_shown(whole),
        "usual_luck": round(2 * sqrt(whole.variance)),
    }


def _shown(figures: Figures) -> dict[str, int]:
    precision = precision_of(figures.cost, figures.hands)
    return {"hands": figures.hands, "luck": round(figures.luck), "precision": precision}
