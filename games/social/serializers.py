from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.api.serializers import AvatarField, ShownMember, ShownPlayer, WordField
from accounts.models import Report
from chinchon_site.core.serializers import Serializer
from games.api.serializers import GameView, NewGame, Nonce, at_once_field
from games.engine.rules import PRESETS
from games.engine.standings import MOST_SEATS
from games.models import Reservation
from games.rankings.serializers import HeadToHead
from games.social.matchmaking import PACES, USUAL_PRESET
from games.social.models import LONGEST_LINE
from games.social.phrases import PHRASES

LARGEST_ID = 2**63 - 1


class NewChallenge(NewGame):
    username = serializers.CharField(
        max_length=150,
        help_text="In any letter case. If nobody has it, a `name` that one player has.",
    )
    seats = serializers.IntegerField(min_value=2, max_value=MOST_SEATS, default=2)


class Offer(GameView):
    kind = serializers.ChoiceField(Reservation.Kind.values)
    challenger = serializers.CharField()


class RematchState(Serializer):
    game = GameView(allow_null=True, help_text="The latest table opened to follow this game.")
    declined_by = serializers.CharField(allow_null=True)
    impossible = serializers.BooleanField(
        required=False, help_text="For a player: true when asking would be refused, else absent."
    )


class QuickMatch(Nonce):
    pace = WordField(list(PACES))
    preset = WordField(list(PRESETS), default=USUAL_PRESET, help_text="`corta` has three hands.")
    at_once = at_once_field()
    rated = serializers.BooleanField(
        default=None, allow_null=True, help_text="Left out, either fits; a new table is unrated."
    )
    rated_if_possible = serializers.BooleanField(
        default=False,
        help_text="With `rated` left out: rated if my rival asks this too, and neither is a guest.",
    )


class NewLine(Serializer):
    text = serializers.CharField(
        allow_blank=True, default="", help_text=f"Plain text, of up to {LONGEST_LINE} characters."
    )
    phrase = WordField(list(PHRASES), required=False, help_text="Instead of `text`.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["text"] and "phrase" in attrs:
            raise serializers.ValidationError({"phrase": _("Send either a text or a phrase.")})
        return attrs


class ChatLine(Serializer):
    id = serializers.IntegerField()
    username = serializers.CharField(source="author.username")
    name = serializers.CharField(source="author.get_full_name", help_text="For display.")
    avatar = AvatarField(source="author.avatar")
    is_guest = serializers.BooleanField(source="author.is_guest")
    text = serializers.CharField(
        source="text_for_the_reader", help_text="A phrase comes in the reader's language."
    )
    phrase = serializers.CharField(help_text="Which phrase it is. Empty for a typed line.")
    at = serializers.DateTimeField()


class Chat(Serializer):
    results = ChatLine(many=True)
    next = serializers.URLField(allow_null=True)
    seen = serializers.IntegerField(help_text="The id of the last line that I have read.")
    muted = serializers.ListField(
        child=serializers.CharField(), help_text="Those at this table whom I have muted."
    )
    muted_names = serializers.DictField(
        child=serializers.CharField(), help_text="For display: the `name` of each in `muted`."
    )


class ChatQuery(Serializer):
    after = serializers.IntegerField(
        min_value=0, max_value=LARGEST_ID, default=0, help_text="Only lines with a higher id."
    )


class LineSeen(Serializer):
    line = serializers.IntegerField(min_value=0, max_value=LARGEST_ID)


class LineReport(Serializer):
    reason = WordField(Report.Reason.values, default=Report.Reason.ABUSE.value)
    comment = serializers.CharField(max_length=1000, allow_blank=True, default="")


class PlayerQuery(Serializer):
    search = serializers.CharField(
        max_length=50, default="", help_text="Words of either name, in any case and order."
    )


class FoundPlayer(ShownPlayer):
    is_program = serializers.BooleanField()


class Friend(ShownMember):
    following = serializers.BooleanField()
    here = serializers.BooleanField(help_text="Always false for one whom I may not be told of.")
    head_to_head = HeadToHead(source="*")
