"""The choice that forms offer by correspondence: several hands at once, or one after another."""

from collections.abc import Callable
from dataclasses import replace

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.engine.rules import PRESETS, Rules
from games.lobby.length import likely_length
from games.lobby.terms import Terms
from games.models import AT_ONCE, DAY, HOUR, USUAL_AT_ONCE
from games.play import durations
from games.play.rule_wording import with_usual_length


def at_once_field() -> forms.TypedChoiceField:
    """A page offers one number, but a club may have been given any other through the API."""
    return forms.TypedChoiceField(
        label=gettext_lazy("Length of the game"),
        help_text=gettext_lazy("Several hands at once need turns of an hour or more."),
        choices={count: count for count in AT_ONCE},
        coerce=int,
        empty_value=None,
        required=False,
        initial=USUAL_AT_ONCE,
    )


def as_chosen(terms: Terms, at_once: int | None) -> Terms:
    """Ignores what the page hides: hands at once in a live game, or the rules that they void."""
    if not at_once or terms.turn_seconds < HOUR:
        return terms
    return replace(terms, rules=rules_at_once(terms.rules), at_once=at_once)


def rules_at_once(rules: Rules) -> Rules:
    """Resets the rules of length. If that fits a preset, gives the preset, which can be rated."""
    usual = with_usual_length(rules)
    return next((one for one in PRESETS.values() if with_usual_length(one) == usual), usual)


def choices(
    terms: Terms,
    at_once: int | None = None,
    time_of: Callable[[Terms], str] = lambda terms: likely_length(terms).time,
) -> list[dict[str, str]]:
    """Each with how long it takes. Live terms get the times of one-day turns, and say so."""
    count, is_live = at_once or USUAL_AT_ONCE, terms.turn_seconds < HOUR
    slow = replace(terms, bots=(), turn_seconds=DAY if is_live else terms.turn_seconds)
    note = f" ({durations.a_turn(DAY)})" if is_live else ""
    together, in_turn = (time_of(replace(slow, at_once=each)) + note for each in (count, None))
    hands = _("%(count)d hands, the lowest sum wins") % {"count": count}
    return [
        {"value": str(count), "name": _("Several hands at once"), "how": hands, "time": together},
        {
            "value": "",
            "name": _length_of(terms.rules),
            "how": _("One hand after another"),
            "time": in_turn,
        },
    ]


def _length_of(rules: Rules) -> str:
    if rules.hands:
        return ngettext("%(count)d hand", "%(count)d hands", rules.hands) % {"count": rules.hands}
    return _("To %(limit)d points") % {"limit": rules.limit}
