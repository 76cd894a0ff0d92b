"""The people of a tournament in person, whom its organiser enters by name."""

from collections.abc import Iterable, Sequence

from django.db.models import F
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.names import search_key
from accounts.screening.check import Screen
from chinchon_site.core.refusals import Invalid
from games.play import work
from games.scorepad import pads
from games.tournaments import changes, entering, selectors
from games.tournaments.models import Entrant, Tournament
from games.tournaments.names import CONTACT, LONGEST_NAME


def taken_in(tournament: Tournament) -> list[str]:
    return list(tournament.participants.values_list("name", flat=True))


def faults(names: Sequence[str], taken: Iterable[str] = ()) -> dict[int, str]:
    """Error messages, keyed by index in `names`. Blank names are skipped."""
    seen, found = set(map(search_key, taken)), {}
    for at, name in enumerate(names):
        about = {"name": Truncator(name).chars(LONGEST_NAME + 10), "most": LONGEST_NAME}
        if CONTACT.search(name):
            found[at] = _("Take the address or number out of “%(name)s”: everyone sees it.") % about
        elif len(name) > LONGEST_NAME:
            found[at] = _("“%(name)s” has over %(most)d letters. Shorten it.") % about
        elif name and search_key(name) in seen:
            twice = _("On the list twice: %(name)s. If they are two people, add a surname.")
            found[at] = twice % about
        seen.add(search_key(name))
    return found


def add(tournament_id: str, names: Sequence[str]) -> None:
    with changes.changing(tournament_id) as tournament:
        enter(tournament, names)


def enter(tournament: Tournament, names: Sequence[str]) -> None:
    """The caller holds the tournament's lock."""
    _check(tournament, "names", names, taken_in(tournament))
    entering.require_room(tournament, len(names))
    assert tournament.organiser  # One in person always has one.
    work.charge_for_entrants(tournament.organiser, len(names))
    Entrant.objects.bulk_create(Entrant(tournament=tournament, name=name) for name in names)


def rename(tournament_id: str, entrant_id: int, name: str) -> None:
    """Renames the entrant on their score pads too. It is allowed even after the end."""
    with changes.changing(tournament_id) as tournament:
        entrant = selectors.find_entrant(tournament_id, entrant_id)
        _check(tournament, "name", [name], set(taken_in(tournament)) - {entrant.name})
        entrant.name = name
        entrant.save(update_fields=["name"])
        with_pads = tournament.pairings.exclude(pad=None)
        theirs = [
            pk for pk, seated in with_pads.values_list("pk", "seated") if entrant_id in seated
        ]
        for pairing in with_pads.filter(pk__in=theirs):
            pad = pads.find(pairing.pad_key, lock=True)
            names = selectors.names_of(pairing.seated)
            pads.set_up(pairing.pad_key, names, pad.rules, pad.first_dealer)
        # Renaming changes no result, so count the pads' new versions as already read.
        with_pads.filter(pk__in=theirs).update(pad_version=F("pad_version") + 1)


def _check(tournament: Tournament, field: str, names: Sequence[str], taken: Iterable[str]) -> None:
    if not tournament.in_person:
        raise Invalid({field: [_("Names are for playing in person.")]})
    if found := faults(names, taken):
        raise Invalid({field: list(found.values())})
    if not tournament.private:
        screen = Screen(tournament.organiser)
        refused = [f"{name}: {fault}" for name in names for fault in screen.faults(name)]
        if refused:
            raise Invalid({field: refused})
