"""The rules picker, which any form can embed.

picker = RulesForm(request.POST or None, user=signed_in(request))
{% include "house_rules/picker.html" with picker=picker %}    inside the <form>
if picker.is_valid(): use picker.rules, then call picker.save_if_named()
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from accounts.models import User
from chinchon_site.core.refusals import Invalid, Refused
from games.api.rule_serializers import RulesChoice
from games.engine.rules import ALLOWED, PRESETS, TRADITIONAL, Rules
from games.house_rules import saved
from games.house_rules.fields import rule_fields
from games.house_rules.models import NAME_LENGTH, SavedRules
from games.play import rule_wording

# What most tables change. The other rules are folded away.
COMMON = ("limit", "reentries", "close_max", "wild")


@dataclass(frozen=True)
class Option:
    """A preset or saved rules: one of the big choices."""

    name: str
    summary: str
    rules: Rules


def _options(user: User | None) -> dict[str, Option]:
    summaries = {
        "tradicional": _("40 cards, no wild cards, up to 100 points."),
        "corta": _("The traditional game, in three hands."),
        "as_de_oros": _("One wild card, and every face card is worth 10."),
        "rioplatense": _("48 cards, two jokers and a re-entry."),
    }
    options = {
        key: Option(capfirst(rule_wording.title(rules)), summaries[key], rules)
        for key, rules in PRESETS.items()
    }
    for own in user.saved_rules.all() if user else ():
        options[f"saved-{own.pk}"] = Option(own.name, _("Your saved rules."), own.rules)
    return options


class RulesForm(forms.Form):
    """Every field may be left out: `{"rules-choice": "corta"}` is a whole answer."""

    prefix = "rules"
    use_required_attribute = False
    rules: Rules

    def __init__(
        self,
        data: Mapping[str, Any] | None = None,
        *,
        user: User | None = None,
        rules: Rules = TRADITIONAL,
        query: QueryDict | None = None,
        editing: SavedRules | None = None,
    ) -> None:
        """It starts from `rules`, those that an address's `query` names, or those being edited.

        With a `user`, theirs are offered and can be saved.
        """
        if editing:
            rules = editing.rules
        elif query:
            rules = rules_in_query(query)
        self.user, self.editing, self.first_rules = user, editing, rules
        self.options = _options(user)
        self.groups = rule_fields()
        self.singles = {key: one for group in self.groups.values() for key, one in group.items()}
        matching = (key for key, option in self.options.items() if option.rules == rules)
        choice = next(matching, "tradicional")
        initial = {"choice": choice, "following": choice, **self._texts(rules)}
        initial["name"] = editing.name if editing else ""
        super().__init__(None if data is None else self._completed(data, choice), initial=initial)
        self.fields["choice"] = forms.ChoiceField(
            choices=[(key, option.name) for key, option in self.options.items()],
            error_messages={"invalid_choice": _("Those rules no longer exist. Choose others.")},
        )
        self.fields["following"] = forms.CharField(widget=forms.HiddenInput)
        self.fields.update(self.singles)
        if user:
            self.fields["name"] = forms.CharField(
                label=_("Save these rules as"),
                help_text=_("Name them to have them at hand next time."),
                max_length=NAME_LENGTH,
                required=False,
            )

    def _texts(self, rules: Rules) -> dict[str, str]:
        return {key: field.text_of(getattr(rules, key)) for key, field in self.singles.items()}

    def _completed(self, data: Mapping[str, Any], first_choice: str) -> dict[str, Any]:
        """Without a script the single rules lag behind the choice, so only changes carry over."""
        start = f"{self.prefix}-"
        given = {name.removeprefix(start): data[name] for name in data if name.startswith(start)}
        choice = given.get("choice", first_choice)
        fallback = self.options[first_choice]
        chosen = self._texts(self.options.get(choice, fallback).rules)
        followed = self._texts(self.options.get(given.get("following", choice), fallback).rules)
        changes = {key: text for key, text in given.items() if text != followed.get(key)}
        whole = chosen | changes | {"choice": choice, "following": choice}
        return {start + key: text for key, text in whole.items()}

    def clean(self) -> None:
        if self.errors.keys() - {"name"}:
            return
        self.rules = Rules(**{key: self.cleaned_data[key] for key in ALLOWED})
        if self.user and (name := self.cleaned_data.get("name")):
            try:
                self._check_name(self.user, name)
            except Refused as refusal:
                self.add_error("name", refusal.detail)

    def _check_name(self, user: User, name: str) -> None:
        """The API replaces by name, and a page never does. The same form sent twice is no clash."""
        other = saved.called(user, name)
        if other and other != self.editing and (self.editing or other.rules != self.rules):
            raise Refused("invalid", saved.NAME_IN_USE)
        if not self.editing:
            saved.check_room(user, name)

    def check_within(self, form: forms.Form) -> None:
        """For the `clean` of a form that holds this one."""
        if not self.is_valid():
            form.add_error(None, _("One of the rules needs correcting."))

    def save_if_named(self) -> None:
        if self.editing:
            saved.change(self.editing, self.cleaned_data["name"], self.rules)
        elif self.user and self.cleaned_data["name"]:
            saved.save(self.user, self.cleaned_data["name"], self.rules)

    def choices(self) -> list[dict[str, Any]]:
        return [
            {"key": key, "option": option, "texts": json.dumps(self._texts(option.rules))}
            for key, option in self.options.items()
        ]

    def common(self) -> list[forms.BoundField]:
        return [self[key] for key in COMMON]

    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (heading, [self[key] for key in group if key not in COMMON])
            for heading, group in self.groups.items()
        ]

    def has_folded_errors(self) -> bool:
        return bool(self.errors.keys() - {"choice", *COMMON})

    def usual_faces(self) -> str:
        """Deck -> the face values that go with it."""
        decks = ALLOWED["deck"].choices
        return json.dumps({deck: Rules.from_dict({"deck": deck}).face_values for deck in decks})


def rules_in_query(query: QueryDict) -> Rules:
    """Reads what `rule_wording.rules_query` writes, or a picker's own fields. Skips the rest."""
    if f"{RulesForm.prefix}-choice" in query:
        picker = RulesForm(query)
        return picker.rules if picker.is_valid() else TRADITIONAL
    given = {key: text for key in query if (text := query.get(key, "").strip())}
    changes = {key: rule_wording.from_text(text) for key, text in given.items() if key in ALLOWED}
    choice = RulesChoice(data={"preset": given.get("preset"), "rules": changes})
    if not choice.is_valid():
        raise Invalid({"body": [text for texts in choice.errors.values() for text in texts]})
    rules: Rules = choice.validated_data["rules"]
    return rules
