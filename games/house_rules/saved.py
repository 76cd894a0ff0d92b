"""Keeps a person's own rules by name."""

import unicodedata

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.services.selectors import locked
from chinchon_site.core.refusals import Invalid, Refused
from chinchon_site.core.transactions import write_transaction
from games.engine.rules import Rules
from games.house_rules.models import SavedRules

MOST_SAVED = 20
NAME_IN_USE = gettext_lazy("You have other rules with that name. Choose another.")


def tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def called(owner: User, name: str) -> SavedRules | None:
    return owner.saved_rules.filter(folded_name=tidy(name).casefold()).first()


def check_room(owner: User, name: str) -> None:
    others = owner.saved_rules.exclude(folded_name=tidy(name).casefold())
    if settings.THROTTLE and others.count() >= MOST_SAVED:
        detail = _("You can save %(most)d sets of rules. Delete one to make room.")
        raise Refused("too_many_saved_rules", detail % {"most": MOST_SAVED})


def save(owner: User, name: str, rules: Rules) -> tuple[SavedRules, bool]:
    """Replaces any rules of that name. Also returns whether the name is new."""
    name = tidy(name)
    with write_transaction():
        locked(owner)
        check_room(owner, name)
        return SavedRules.objects.update_or_create(
            owner=owner,
            folded_name=name.casefold(),
            defaults={"name": name, "values": rules.to_dict()},
        )


def change(own: SavedRules, name: str, rules: Rules) -> None:
    """Updates the row in place, so that its id survives a new name."""
    name = tidy(name)
    with write_transaction():
        locked(own.owner)
        if called(own.owner, name) not in (None, own):
            raise Invalid({"body": [NAME_IN_USE]})
        SavedRules.objects.filter(pk=own.pk).update(
            name=name, folded_name=name.casefold(), values=rules.to_dict()
        )


def forget(owner: User, saved_id: int) -> bool:
    with write_transaction():
        return bool(owner.saved_rules.filter(pk=saved_id).delete()[0])
