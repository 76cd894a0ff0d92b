"""The bodies and answers of the score pad's API."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from chinchon_site.core.serializers import ListField, Serializer
from games.api import rule_serializers
from games.engine.standings import MOST_SEATS
from games.scorepad.models import NotTaken
from games.scorepad.pads import NAME_LENGTH

# Wide enough for the best close and the worst hand under any rules; it catches a slip of a digit.
FEWEST_POINTS = -100
MOST_POINTS = 250


class PadSetup(rule_serializers.RulesChoice):
    names = ListField(
        child=serializers.CharField(max_length=NAME_LENGTH),
        help_text=f"2 to {MOST_SEATS}, in order of play.",
    )
    first_dealer = serializers.IntegerField(default=0, help_text="An index into `names`.")

    def count_seats(self, attrs: dict[str, Any]) -> int:
        return len(attrs["names"])


class PadEntry(Serializer):
    """A hand, as `points` or as `cards`: both are by seat, with null for a player who is out."""

    points = ListField(
        child=serializers.IntegerField(
            min_value=FEWEST_POINTS, max_value=MOST_POINTS, allow_null=True
        ),
        required=False,
    )
    cards = ListField(
        child=ListField(child=rule_serializers.CardField(), allow_null=True),
        required=False,
    )
    closer = serializers.IntegerField(
        required=False, allow_null=True, help_text="A seat. Needed with `cards` or `chinchon`."
    )
    chinchon = serializers.BooleanField(
        default=False,
        help_text="A chinchón with no wild card. The rules then set the closer's points, "
        "and where it wins the game no `points` are needed.",
    )
    left = ListField(
        child=serializers.IntegerField(),
        required=False,
        max_length=MOST_SEATS,
        help_text="The seats that give up the game instead of playing this hand.",
    )


class PadWrite(PadEntry):
    version = serializers.IntegerField(
        required=False, allow_null=True, help_text="If given and not the pad's own: 409."
    )


class PadPreview(PadEntry):
    replaces = serializers.IntegerField(
        required=False, allow_null=True, help_text="The `id` of the hand being corrected."
    )


class PadScore(Serializer):
    """One player's part of a hand."""

    seat = serializers.IntegerField()
    points = serializers.IntegerField(allow_null=True, help_text="As written, counted or not.")
    playing = serializers.BooleanField(help_text="The game reaches this hand with this player in.")
    left = serializers.BooleanField(help_text="Gave up the game instead of playing this hand.")
    total = serializers.IntegerField(allow_null=True, help_text="Null where nothing was counted.")
    out = serializers.BooleanField(help_text="Went out in this hand.")
    reentered = serializers.BooleanField()
    reached = serializers.IntegerField(
        allow_null=True, help_text="On a re-entry, the total that went over the limit."
    )


class PadShownHand(rule_serializers.ShownHandSerializer):
    total = serializers.IntegerField(allow_null=True)


@extend_schema_serializer(component_name="PadShowdown")
class PadShowdown(rule_serializers.ShowdownSerializer):
    """A showdown whose totals and number are null where they do not count."""

    hand_number = serializers.IntegerField(allow_null=True)
    players = PadShownHand(many=True)


class PadLine(Serializer):
    """A hand and what it leads to."""

    status = serializers.ChoiceField(
        ["counted", "incomplete", "waiting", "after_the_end"],
        help_text="After a correction, a hand that lacks the points of a player who is now still "
        "in is `incomplete` and those after it are `waiting`; hands that follow the game's new "
        "end are `after_the_end`. All are kept.",
    )
    closer = serializers.IntegerField(allow_null=True)
    chinchon = serializers.BooleanField()
    scores = PadScore(many=True)
    showdown = PadShowdown(allow_null=True, help_text="For a hand given as cards.")


class PadHand(PadLine):
    id = serializers.IntegerField(help_text="Never changes, unlike `number`.")
    number = serializers.IntegerField()
    request_key = serializers.CharField(allow_blank=True, help_text="Its `Idempotency-Key`.")


class PadPlayer(Serializer):
    """Where a player stands."""

    seat = serializers.IntegerField()
    name = serializers.CharField()
    total = serializers.IntegerField()
    out = serializers.BooleanField()
    reentries_used = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True)


class ClosingScores(Serializer):
    """What the special closes score under the pad's rules."""

    clean_close = serializers.IntegerField()
    chinchon = serializers.IntegerField(allow_null=True, help_text="Null where it wins the game.")
    wild_chinchon = serializers.IntegerField(allow_null=True, help_text="Null with no wild cards.")


class ScorePad(rule_serializers.DescribedRulesSerializer):
    """A whole pad."""

    id = serializers.CharField(help_text="The code for watching.")
    key = serializers.CharField(allow_null=True, help_text="The code for writing, if you gave it.")
    watch_url = serializers.CharField()
    version = serializers.IntegerField()
    expires_at = serializers.DateTimeField()
    deck = ListField(child=rule_serializers.CardField())
    closing_scores = ClosingScores()
    status = serializers.ChoiceField(["playing", "incomplete", "finished"])
    hand_number = serializers.IntegerField(help_text="The hand to play or complete, or the last.")
    first_dealer = serializers.IntegerField()
    dealer = serializers.IntegerField(allow_null=True)
    starter = serializers.IntegerField(allow_null=True)
    winners = ListField(child=serializers.IntegerField())
    not_taken = serializers.ChoiceField(
        NotTaken.values,
        allow_null=True,
        help_text="Why its tournament has another result: the organiser has set one, or this one "
        "came too late. Null while they agree, and with no tournament.",
    )
    players = PadPlayer(many=True)
    hands = PadHand(many=True)
