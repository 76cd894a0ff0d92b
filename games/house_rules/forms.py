"""The rules picker, which any form can embed.

picker = RulesForm(request.POST or None, user=signed_in(request))
{% include "house_rules/picker.html" with picker=picker %}    inside the <form>
if picker.is_valid(): use picker.rules, then call picker.save_if_named()
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.http import urlencode
from django.utils.text import Truncator, capfirst
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from chinchon_site.core.refusals import Invalid, Refused
from games.api.rule_serializers import RulesChoice
from games.engine.rules import ALLOWED, PRESETS, SCORED_CHINCHON, TRADITIONAL, Rules
from games.house_rules import saved
from games.house_rules.fields import rule_fields
from games.house_rules.models import NAME_LENGTH, SavedRules
from games.play import rule_wording

# The rules that most tables change. The page collapses the others.
COMMON = ("limit", "reentries", "close_max", "wild")
# The key of the form's initial rules, when they are neither a preset nor saved.
CURRENT = "current"
LONGEST_SUMMARY = 70


@dataclass(frozen=True)
class Option:
    """A whole set of rules that the picker offers, such as a preset."""

    name: str
    summary: str
    rules: Rules


class RulesForm(forms.Form):
    """Every field may be left out: `{"rules-choice": "corta"}` is valid data."""

    prefix = "rules"
    use_required_attribute = False
    # The rules that are not asked. They have their traditional values.
    left_out: tuple[str, ...] = ()
    rules: Rules

    def __init__(
        self,
        data: Mapping[str, Any] | None = None,
        *,
        user: User | None = None,
        rules: Rules | None = None,
        query: QueryDict | None = None,
        editing: SavedRules | None = None,
        called: StrOrPromise = "",
    ) -> None:
        """The initial rules come from `editing`, else from the URL's `query`, else from `rules`.

        With none of these, they are the region's. They are offered under the name `called`.
        A `user` also gets their saved rules.
        """
        rules = rules or regional_rules()
        if editing:
            rules = editing.rules
        elif query:
            rules = rules_in_query(query, rules)
        rules = self.fitted(rules)
        self.user, self.editing, self.first_rules = user, editing, rules
        self.options = self._options(called)
        self.groups = {
            heading: {key: one for key, one in group.items() if key not in self.left_out}
            for heading, group in rule_fields().items()
        }
        self.singles = {key: one for group in self.groups.values() for key, one in group.items()}
        choice = next(key for key, option in self.options.items() if option.rules == rules)
        initial = {"choice": choice, **self._texts(rules)}
        initial |= {"shown": urlencode(initial), "name": editing.name if editing else ""}
        super().__init__(None if data is None else self._completed(data, choice), initial=initial)
        self.fields["choice"] = forms.ChoiceField(
            # CURRENT is always valid: the view that estimates length lacks the initial rules.
            choices=[(key, key) for key in (CURRENT, *self.options)],
            error_messages={"invalid_choice": _("Those rules no longer exist. Choose others.")},
        )
        self.fields["shown"] = forms.CharField(widget=forms.HiddenInput)
        self.fields.update(self.singles)
        if user:
            self.fields["name"] = forms.CharField(
                label=_("Save these rules as"),
                help_text=_("Name them to have them at hand next time."),
                max_length=NAME_LENGTH,
                required=False,
            )

    def fitted(self, rules: Rules) -> Rules:
        """Resets the rules that this form does not ask to their traditional values."""
        return replace(rules, **{key: getattr(TRADITIONAL, key) for key in self.left_out})

    def preset_summaries(self) -> dict[str, str]:
        """The presets that are offered."""
        return {
            "tradicional": _("40 cards, no wild cards, up to 100 points."),
            "corta": _("The traditional game, in three hands."),
            "as_de_oros": _("One wild card, and every face card is worth 10."),
            "rioplatense": _("48 cards, two jokers and a re-entry."),
        }

    def summaries_at_once(self) -> dict[str, str]:
        """Shown for several hands at once, where limits and re-entries do not apply."""
        return {
            "tradicional": _("40 cards, no wild cards."),
            "rioplatense": _("48 cards and two jokers."),
        }

    def chinchon_hint_at_once(self) -> str:
        return _("Empty: %(points)d.") % {"points": -SCORED_CHINCHON}

    def _options(self, called: StrOrPromise) -> dict[str, Option]:
        options = {
            key: Option(capfirst(rule_wording.title(PRESETS[key])), text, self.fitted(PRESETS[key]))
            for key, text in self.preset_summaries().items()
        }
        for own in self.user.saved_rules.all() if self.user else ():
            rules = self.fitted(own.rules)
            options[f"saved-{own.pk}"] = Option(own.name, _("Your saved rules."), rules)
        first = self.first_rules
        if any(option.rules == first for option in options.values()):
            return options
        summary = Truncator(" ".join(rule_wording.differences(first))).chars(LONGEST_SUMMARY)
        name = str(called) or capfirst(rule_wording.title(first))
        return {CURRENT: Option(name, summary, first)} | options

    def _texts(self, rules: Rules) -> dict[str, str]:
        return {key: field.text_of(getattr(rules, key)) for key, field in self.singles.items()}

    def _completed(self, data: Mapping[str, Any], first_choice: str) -> dict[str, Any]:
        """Fills in the rules that were not posted, from the chosen option.

        Without JavaScript, choosing another option leaves the old values in the fields. `shown`
        holds those values, so that only the ones that the user edited override the new option.
        """
        start = f"{self.prefix}-"
        given = {name.removeprefix(start): data[name] for name in data if name.startswith(start)}
        choice, shown = given.pop("choice", first_choice), QueryDict(given.pop("shown", ""))
        if shown.get("choice") != choice:
            given = {key: text for key, text in given.items() if text != shown.get(key)}
        chosen = self._texts(self.options.get(choice, self.options[first_choice]).rules)
        whole = {"choice": choice} | {key: given.get(key, text) for key, text in chosen.items()}
        whole |= {"shown": urlencode(whole), "name": given.get("name", "")}
        return {start + key: text for key, text in whole.items()}

    def clean(self) -> None:
        if self.errors.keys() - {"name"}:
            return
        self.rules = Rules(**{key: self.cleaned_data[key] for key in self.singles})
        if self.user and (name := self.cleaned_data.get("name")):
            try:
                self._check_name(self.user, name)
            except Refused as refusal:
                self.add_error("name", refusal.detail)

    def _check_name(self, user: User, name: str) -> None:
        """Unlike the API, a page refuses a name in use, unless it has the same rules already."""
        other = saved.called(user, name)
        if other and other != self.editing and (self.editing or other.rules != self.rules):
            raise Refused("invalid", saved.NAME_IN_USE)
        if not self.editing:
            saved.check_room(user, name)

    def check_within(self, form: forms.Form) -> None:
        """Call this from the `clean` of the form that embeds the picker."""
        if not self.is_valid():
            form.add_error(None, _("One of the rules needs correcting."))

    def save_if_named(self) -> None:
        if self.editing:
            saved.change(self.editing, self.cleaned_data["name"], self.rules)
        elif self.user and self.cleaned_data["name"]:
            saved.save(self.user, self.cleaned_data["name"], self.rules)

    def choices(self) -> list[dict[str, Any]]:
        at_once = self.summaries_at_once()
        return [
            {
                "key": key,
                "option": option,
                "texts": json.dumps(self._texts(option.rules)),
                "at_once": at_once.get(key),
            }
            for key, option in self.options.items()
        ]

    def common(self) -> list[forms.BoundField]:
        return [self[key] for key in COMMON if key in self.singles]

    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (heading, fields)
            for heading, group in self.groups.items()
            if (fields := [self[key] for key in group if key not in COMMON])
        ]

    def has_folded_errors(self) -> bool:
        return bool(self.errors.keys() - {"choice", *COMMON})

    def usual_faces(self) -> str:
        """Deck -> the face values that go with it."""
        decks = ALLOWED["deck"].choices
        return json.dumps({deck: Rules.from_dict({"deck": deck}).face_values for deck in decks})


def regional_rules() -> Rules:
    """What the pages start a game with, until the player chooses. The API has no regions."""
    return PRESETS["rioplatense"] if get_language() == "es-ar" else TRADITIONAL


def rules_in_query(query: QueryDict, otherwise: Rules = TRADITIONAL) -> Rules:
    """Reads what `rule_wording.rules_query` writes, or a picker's own fields. Skips the rest."""
    if f"{RulesForm.prefix}-choice" in query:
        picker = RulesForm(query)
        return picker.rules if picker.is_valid() else otherwise
    given = {key: text for key in query if (text := query.get(key, "").strip())}
    changes = {key: rule_wording.from_text(text) for key, text in given.items() if key in ALLOWED}
    if not changes and "preset" not in given:
        return otherwise
    choice = RulesChoice(data={"preset": given.get("preset"), "rules": changes})
    if not choice.is_valid():
        raise Invalid({"body": [text for texts in choice.errors.values() for text in texts]})
    rules: Rules = choice.validated_data["rules"]
    return rules
