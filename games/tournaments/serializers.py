from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.api.serializers import AvatarField
from accounts.models import User
from chinchon_site.core.refusals import Invalid
from chinchon_site.core.serializers import LineField, ListField, Serializer
from games.api.rule_serializers import RulesSerializer
from games.api.serializers import NewGame
from games.clubs.selectors import is_member
from games.clubs.serializers import ClubChoice
from games.engine.standings import MOST_SEATS
from games.models import OnTimeout, Status
from games.scorepad.models import NotTaken
from games.tournaments import models, selectors
from games.tournaments.entering import MOST_ENTRANTS
from games.tournaments.formats.standings import Standing
from games.tournaments.names import LONGEST_LIST, LONGEST_NAME, Reading
from games.tournaments.organising import MOST_ROUNDS

FORMATS = list(models.FORMATS)


class TournamentNames(Serializer):
    names = serializers.CharField(
        max_length=LONGEST_LIST,
        required=False,
        help_text="For playing in person: one a line, one line with commas or semicolons, or a "
        "spreadsheet's rows under their headings. What could be read in two ways is refused.",
    )
    entrants = ListField(
        child=LineField(max_length=LONGEST_NAME),
        max_length=MOST_ENTRANTS,
        required=False,
        help_text="In place of `names`: one item for each player, taken as it is.",
    )


def take_names(body: dict[str, Any]) -> list[str]:
    """Takes the fields of `TournamentNames` out of a body."""
    text, entrants = body.pop("names", ""), body.pop("entrants", [])
    if not text:
        return list(entrants)
    if entrants:
        raise Invalid({"names": [_("Give `names` or `entrants`, not both.")]})
    reading = Reading(text)
    if doubts := reading.doubts():
        raise Invalid({"names": [*doubts, _("Send `entrants`, with one item for each player.")]})
    if not reading.names:
        raise Invalid({"names": [_("Write the players' names, one a line.")]})
    return reading.names


class TournamentTerms(NewGame):
    nonce = title = starts_at = None  # type: ignore[assignment]
    format = serializers.ChoiceField(FORMATS)
    seats = serializers.IntegerField(min_value=2, max_value=MOST_SEATS, default=2)
    rounds = serializers.IntegerField(
        min_value=1,
        max_value=MOST_ROUNDS,
        required=False,
        allow_null=True,
        help_text="Of a Swiss. If left out, enough to leave one player unbeaten.",
    )
    in_person = serializers.BooleanField(default=False)
    private = serializers.BooleanField(
        required=False, help_text="If left out, true for a club's and for one in person."
    )


class NewTournament(TournamentTerms, TournamentNames, ClubChoice):
    name = LineField(max_length=models.NAME_LENGTH)
    starts_at = serializers.DateTimeField(required=False, allow_null=True)  # type: ignore[assignment]
    allow_vacation = serializers.BooleanField(default=False)


class TournamentSize(TournamentTerms):
    players = serializers.IntegerField(min_value=2, max_value=MOST_ENTRANTS)


class TournamentLength(Serializer):
    rounds = serializers.IntegerField()
    games = serializers.IntegerField()
    seconds = serializers.IntegerField()
    headline = serializers.CharField(help_text="The same, in the caller's language.")
    detail = serializers.CharField()


class EntrantChanges(Serializer):
    name = LineField(max_length=LONGEST_NAME)


class TournamentPlaces(Serializer):
    places = ListField(
        child=serializers.IntegerField(min_value=1, max_value=MOST_SEATS, allow_null=True),
        max_length=MOST_SEATS,
        help_text="For the table's `players`, in their order. Null for one who did not come.",
    )


class TournamentFilter(Serializer):
    status = serializers.ChoiceField(Status.values, required=False)
    club = serializers.CharField(required=False, max_length=32)
    mine = serializers.BooleanField(default=False, help_text="Those that I organise or entered.")
    won_by = serializers.CharField(required=False, max_length=150, help_text="A username.")


class Tournament(Serializer):
    id = serializers.CharField()
    name = serializers.CharField()
    invite = serializers.CharField(
        required=False, help_text="Shown to its organiser, entrants and club. Not in lists."
    )
    status = serializers.ChoiceField(Status.values)
    format = serializers.ChoiceField(FORMATS)
    round = serializers.IntegerField(help_text="0 before the start; then the first not yet done.")
    rounds = serializers.IntegerField(allow_null=True, help_text="Of a Swiss.")
    version = serializers.IntegerField(help_text="Grows with every change.")
    organiser = serializers.CharField(allow_blank=True, help_text="Empty in the site's league.")
    club = serializers.CharField(allow_null=True, help_text="A private one, only for its members.")
    entrants = serializers.IntegerField()
    in_person = serializers.BooleanField()
    seats = serializers.IntegerField()
    rules = RulesSerializer()
    at_once = serializers.IntegerField(allow_null=True, help_text="Hands at once at each table.")
    turn_seconds = serializers.IntegerField()
    on_timeout = serializers.ChoiceField(OnTimeout.values)
    allow_orders = serializers.BooleanField()
    allow_vacation = serializers.BooleanField()
    rated = serializers.BooleanField()
    private = serializers.BooleanField()
    created_at = serializers.DateTimeField()
    starts_at = serializers.DateTimeField(allow_null=True)
    break_until = serializers.DateTimeField(allow_null=True, help_text="No table opens before.")
    ended_at = serializers.DateTimeField(allow_null=True)


class TournamentPairing(Serializer):
    id = serializers.IntegerField()
    round = serializers.IntegerField()
    table = serializers.IntegerField()
    play_off = serializers.IntegerField(help_text="0, or 1 to 3 for a play-off of that table.")
    game = serializers.CharField(allow_null=True, help_text="Null until it opens, and for a bye.")
    players = ListField(child=serializers.CharField(), help_text="Usernames; in person, names.")
    places = ListField(child=serializers.IntegerField(), allow_null=True)
    absent = ListField(
        child=serializers.CharField(), help_text="Those who did not come, or withdrew: placed last."
    )
    result = serializers.ChoiceField(
        models.Result.values, allow_null=True, help_text="How it was decided, once it is."
    )
    pad = serializers.CharField(allow_null=True, help_text="In person: its score pad's id.")
    pad_not_taken = serializers.ChoiceField(
        NotTaken.values, allow_null=True, help_text="Why its pad's result differs, if it does."
    )
    pad_key = serializers.CharField(required=False, help_text="For the organiser.")
    table_url = serializers.CharField(
        required=False, help_text="For the organiser: a path that opens this table's current pad."
    )


class TournamentStanding(Serializer):
    rank = serializers.IntegerField()
    entrant = serializers.IntegerField(help_text="An id.")
    username = serializers.CharField(allow_null=True, help_text="Null in person.")
    name = serializers.CharField(help_text="For display.")
    avatar = AvatarField()
    is_guest = serializers.BooleanField()
    points = serializers.FloatField()
    head_to_head = serializers.FloatField(help_text="Against those who have the same points.")
    rivals_points = serializers.FloatField()
    played = serializers.IntegerField()
    withdrawn = serializers.BooleanField()


class TournamentRuling(Serializer):
    kind = serializers.ChoiceField(models.Ruling.Kind.values)
    player = serializers.CharField(allow_null=True, help_text="Who was removed.")
    round = serializers.IntegerField(allow_null=True)
    table = serializers.IntegerField(allow_null=True)
    at = serializers.DateTimeField()


COMPUTED = {"invite", "organiser", "club", "entrants", "rules"}
STORED = [name for name in Tournament().get_fields() if name not in COMPUTED]


def describe(tournament: models.Tournament, caller: User | None) -> dict[str, Any]:
    """`tournament` must come from `selectors.counted`."""
    club = tournament.club
    club_shown = club and (not club.private or is_member(club.id, caller))
    return {name: getattr(tournament, name) for name in STORED} | {
        "organiser": tournament.organiser.username if tournament.organiser else "",
        "club": tournament.club_id if club_shown else None,
        "entrants": tournament.entered,  # type: ignore[attr-defined]
        "rules": tournament.terms.rules.to_dict(),
    }


def _name_of(entrant: models.Entrant) -> str:
    return entrant.user.username if entrant.user else entrant.name


def describe_pairing(
    pairing: models.Pairing, entrants: dict[int, models.Entrant], *, for_organiser: bool
) -> dict[str, Any]:
    described = {
        "id": pairing.pk,
        "round": pairing.round,
        "table": pairing.number,
        "play_off": pairing.play_off,
        "game": pairing.game_id,
        "players": [_name_of(entrants[player]) for player in pairing.players],
        "places": pairing.places,
        "absent": [_name_of(entrants[player]) for player in pairing.absent],
        "result": pairing.result or None,
        "pad": pairing.pad_id,
        "pad_not_taken": (pairing.pad and pairing.pad.not_taken) or None,
    }
    if for_organiser and pairing.pad_id:
        described["pad_key"] = pairing.pad_key
        described["table_url"] = selectors.table_path(pairing.tournament_id, pairing.number)
    return described


def describe_standing(row: Standing, entrant: models.Entrant) -> dict[str, Any]:
    about = {
        "username": entrant.user.username if entrant.user else None,
        "name": entrant.display_name,
        "avatar": entrant.identity.avatar,
        "is_guest": bool(entrant.identity.mark),
        "withdrawn": bool(entrant.withdrawn),
    }
    return TournamentStanding(vars(row) | about).data


def describe_ruling(ruling: models.Ruling) -> dict[str, Any]:
    stored = {name: getattr(ruling, name) for name in ("kind", "round", "table", "at")}
    return stored | {"player": ruling.entrant and _name_of(ruling.entrant)}
