"""One form field for each house rule, with the values that the engine allows."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.rules import ALLOWED
from games.play.rule_wording import as_text


class RuleChoice(forms.ChoiceField):
    def __init__(self, key: str, label: str, words: list[str]) -> None:
        self.values = {as_text(value): value for value in ALLOWED[key].choices}
        super().__init__(label=label, choices=list(zip(self.values, words, strict=True)))

    def clean(self, value: Any) -> Any:
        return self.values[super().clean(value)]

    def text_of(self, value: Any) -> str:
        return as_text(value)


class RuleNumber(forms.IntegerField):
    """A rule below zero is asked as "points off", since some phone keypads have no minus.

    Left empty, it stands for the rule's one value that is not a number, if it has one.
    """

    def __init__(self, key: str, label: str, when_empty: str = "") -> None:
        allowed = ALLOWED[key]
        assert allowed.span
        self.sign = -1 if allowed.span[0] < 0 else 1
        self.other_values = allowed.choices
        low, high = sorted(map(abs, allowed.span))
        self.span = _("From %(low)d to %(high)d.") % {"low": low, "high": high}
        super().__init__(
            label=label,
            required=not allowed.choices,
            min_value=low,
            max_value=high,
            help_text=f"{self.span} {when_empty}".strip(),
            widget=forms.NumberInput({"inputmode": "numeric"}),
        )

    def require_a_number(self) -> None:
        self.required, self.help_text = True, self.span

    def to_python(self, value: Any) -> int | None:
        number = super().to_python(value)
        return abs(number) if number and self.sign < 0 else number

    def clean(self, value: Any) -> Any:
        number = super().clean(value)
        return self.other_values[0] if number is None else self.sign * number

    def text_of(self, value: Any) -> str:
        return "" if value in self.other_values else str(abs(value))


RuleField = RuleChoice | RuleNumber


def rule_fields() -> dict[str, dict[str, RuleField]]:
    """Heading -> key -> field."""
    no, yes = _("No"), _("Yes")
    groups: dict[str, dict[str, tuple[Any, ...]]] = {
        _("The end of the game"): {
            "limit": (_("Points limit"),),
            "hands": (_("Number of hands"), _("Empty: until one player is left.")),
            "win_at": (_("Points below zero that win the game"), _("Empty: no total wins.")),
            "reentries": (_("Re-entries for each player"),),
        },
        _("The cards"): {
            "deck": (_("Deck"), [_("40 cards"), _("48 cards, with eights and nines")]),
            "decks": (_("Number of decks"), [_("One, or two for five or more"), _("Always two")]),
            "starter_cards": (
                _("Cards for whoever starts"),
                [_("7, and one is turned up"), _("8, and none is turned up")],
            ),
            "face_values": (_("Jack, knight and king"), ["8, 9, 10", "10, 10, 10", "10, 11, 12"]),
            "wild": (
                _("Wild cards"),
                [pgettext("wild cards", "None"), _("The ace of coins"), _("Two jokers")],
            ),
            "wild_value": (_("Points of a loose wild card"),),
            "wilds_per_meld": (_("Wild cards in one meld"), ["1", "2"]),
            "throw_back": (_("Throwing back the discard just taken"), [yes, no]),
        },
        _("Closing"): {
            "close_loose_cards": (_("Most loose cards to close"),),
            "close_max": (_("Most loose points to close"),),
            "close_in_first_round": (_("Closing in the first round"), [no, yes]),
            "clean_close": (_("Points off for closing with all seven"),),
            "chinchon": (_("Points off for a chinchón"), _("Empty: it wins the game.")),
            "wild_chinchon": (_("Points off for a chinchón with a wild card"),),
        },
        _("Laying off"): {
            "lay_offs": (
                _("Where you can lay off"),
                [
                    _("On any meld"),
                    _("On melds shown before yours"),
                    _("On the closer's melds"),
                    _("Nowhere"),
                ],
            ),
            "lay_offs_after_clean_close": (_("Laying off after a close with all seven"), [yes, no]),
        },
    }
    return {
        heading: {
            key: (RuleNumber if ALLOWED[key].span else RuleChoice)(key, *words)
            for key, words in group.items()
        }
        for heading, group in groups.items()
    }
