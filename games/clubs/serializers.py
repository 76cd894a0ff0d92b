from typing import Any

from rest_framework import serializers

from accounts.api.serializers import ShownMember, WordField
from chinchon_site.core.serializers import LineField, Serializer
from games.api.rule_serializers import RulesChoice, RulesSerializer
from games.api.serializers import NewGame, at_once_field
from games.clubs.models import NAME_LENGTH, Role
from games.engine.standings import MOST_SEATS
from games.models import LONGEST_TURN, SHORTEST_TURN, Status


class UsualTerms(RulesChoice):
    """What is left out stays as the club has it."""

    seats = serializers.IntegerField(min_value=2, max_value=MOST_SEATS, required=False)
    turn_seconds = serializers.IntegerField(
        min_value=SHORTEST_TURN, max_value=LONGEST_TURN, required=False
    )
    at_once = at_once_field()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("preset") is None and attrs.get("rules") is None:
            return {key: value for key, value in attrs.items() if key not in ("preset", "rules")}
        return super().validate(attrs)


class NewClub(UsualTerms):
    """The terms are those of a table that is opened in one tap."""

    name = LineField(max_length=NAME_LENGTH)
    private = serializers.BooleanField(
        required=False,
        help_text="True at first. Anyone may join a public club, and see who is in it.",
    )


class NewClubTable(UsualTerms, NewGame):
    """Seats, time, rules and `at_once` that are left out are the club's own.

    With short turns or bots, the club's `at_once` does not apply.
    """

    private = None  # type: ignore[assignment]


class ClubChoice(Serializer):
    club = serializers.CharField(
        default=None, allow_null=True, help_text="The id of a club of mine."
    )


class Invite(Serializer):
    invite = serializers.CharField(
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="For a private one that I am not yet in.",
    )


class Club(Serializer):
    id = serializers.CharField()
    name = serializers.CharField()
    private = serializers.BooleanField()
    members = serializers.IntegerField()
    season = serializers.IntegerField(help_text="The number of the current one.")
    seats = serializers.IntegerField()
    turn_seconds = serializers.IntegerField()
    at_once = serializers.IntegerField(allow_null=True, help_text="Hands at once at its tables.")
    rules = RulesSerializer()
    invite = serializers.CharField(required=False, help_text="Shown to members.")
    role = serializers.ChoiceField(Role.values, required=False, help_text="Mine, if I am in.")
    notify = serializers.BooleanField(required=False, help_text="Whether I am told of its news.")


class ClubMember(ShownMember):
    role = serializers.ChoiceField(Role.values)
    joined_at = serializers.DateTimeField()


class ClubMemberChanges(Serializer):
    role = WordField(Role.values, required=False, help_text="`owner` hands the club over.")
    notify = serializers.BooleanField(required=False, help_text="For my own membership.")


class ClubGamesQuery(Serializer):
    status = serializers.ChoiceField(Status.values, required=False)


class StandingsQuery(Serializer):
    season = serializers.IntegerField(
        min_value=1, max_value=1_000_000, default=None, help_text="The current one if left out."
    )
    player = serializers.CharField(
        max_length=150, default="", help_text="A member, for their `head_to_head` in each row."
    )


class ClubHeadToHead(Serializer):
    """How often `player` was placed above, level with and below this member."""

    ahead = serializers.IntegerField()
    level = serializers.IntegerField()
    behind = serializers.IntegerField()


class ClubStanding(ShownMember):
    rank = serializers.IntegerField()
    games = serializers.IntegerField(source="score.games")
    wins = serializers.IntegerField(source="score.wins")
    points = serializers.FloatField(
        source="score.points", help_text="1 for each person placed below, 0.5 for each level."
    )
    head_to_head = ClubHeadToHead(source="duel", allow_null=True)
