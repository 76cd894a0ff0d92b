"""Line charts for templates/site/chart.html, which needs site/chart.css.

Places are percentages, so a chart fills any width and its text keeps its size.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _

MOST_TICKS = 6
MOST_DOTS = 16


class Series(NamedTuple):
    name: str
    points: Sequence[tuple[float, float]]


class Mark(NamedTuple):
    at: str
    label: str


class Line(NamedTuple):
    name: str
    points: str
    dots: list[tuple[str, str]]


@dataclass(frozen=True)
class Chart:
    description: str
    lines: list[Line]
    x_ticks: list[Mark]
    y_ticks: list[Mark]
    threshold: Mark | None


def line_chart(
    description: str,
    series: Sequence[Series],
    *,
    x_ticks: Sequence[tuple[float, str]] | None = None,
    threshold: tuple[float, str] | None = None,
    covering: Sequence[float] = (),
) -> Chart:
    """The series hold at least one point in all. `description` stands in for the picture.

    `x_ticks` are round numbers unless given. `threshold` is a height to mark, and its label.
    `covering` are heights that the scale must reach, such as zero.
    """
    xs = [x for one in series for x, _y in one.points]
    ys = [y for one in series for _x, y in one.points] + ([threshold[0]] if threshold else [])
    levels = round_steps(min([*ys, *covering]), max([*ys, *covering]))
    across, down = _scale(min(xs), max(xs)), _scale(levels[-1], levels[0])
    if x_ticks is None:
        x_ticks = [(x, str(x)) for x in round_steps(min(xs), max(xs)) if min(xs) <= x <= max(xs)]
    lines = []
    for name, points in series:
        places = [(across(x), down(y)) for x, y in points]
        dots = places if len(places) <= MOST_DOTS else places[-1:]
        lines.append(Line(name, " ".join(map(",".join, places)), dots))
    return Chart(
        description,
        lines,
        [Mark(across(x), label) for x, label in x_ticks],
        [Mark(down(y), str(y).replace("-", "\u2212")) for y in levels],
        Mark(down(threshold[0]), threshold[1]) if threshold else None,
    )


def trend_chart(summary: str, name: str, points: Sequence[tuple[datetime, int]]) -> Chart | None:
    """One step for each point, with dates at both ends. `summary` takes `first` and `last`."""
    if len(points) < 2:
        return None
    moments, values = zip(*points, strict=True)
    ends = (0, len(points) - 1)
    return line_chart(
        summary % {"first": values[0], "last": values[-1]},
        [Series(name, list(enumerate(values)))],
        x_ticks=[(step, date_format(localtime(moments[step]), _("j M"))) for step in ends],
    )


def round_steps(low: float, high: float) -> list[int]:
    """Evenly spaced whole numbers that cover a span.

    >>> round_steps(-10, 104)
    [-25, 0, 25, 50, 75, 100, 125]
    """
    rough = max((high - low) / MOST_TICKS, 1)
    unit = 10 ** math.floor(math.log10(rough))
    steps = (unit * tenths // 10 for tenths in (10, 20, 25, 50, 100))
    step = next(
        size
        for size in steps
        if size >= rough
        and (size == 10 * unit or math.ceil(high / size) - math.floor(low / size) <= MOST_TICKS)
    )
    return [step * count for count in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _scale(start: float, end: float) -> Callable[[float], str]:
    # Texts, because a template would write a Spanish number with a comma.
    return lambda value: f"{100 * (value - start) / (end - start) + 0 if end != start else 50:.1f}"
