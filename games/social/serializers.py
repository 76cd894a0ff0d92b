from rest_framework import serializers

from accounts.api.serializers import AvatarField, ShownPlayer, WordField
from accounts.models import Report
from chinchon_site.core.serializers import Serializer
from games.api.serializers import GameView, NewGame, Nonce, at_once_field
from games.engine.standings import MOST_SEATS
from games.models import Reservation
from games.social.matchmaking import LENGTHS, PACES
from games.social.models import LONGEST_LINE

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
    preset = WordField(LENGTHS, default=LENGTHS[0], help_text="`corta` has three hands.")
    at_once = at_once_field()
    rated = serializers.BooleanField(
        default=None, allow_null=True, help_text="Left out, either fits; a new table is unrated."
    )


class NewLine(Serializer):
    text = serializers.CharField(
        allow_blank=True, help_text=f"Plain text, of up to {LONGEST_LINE} characters."
    )


class ChatLine(Serializer):
    id = serializers.IntegerField()
    username = serializers.CharField(source="author.username")
    name = serializers.CharField(source="author.get_full_name", help_text="For display.")
    avatar = AvatarField(source="author.avatar")
    is_guest = serializers.BooleanField(source="author.is_guest")
    text = serializers.CharField()
    at = serializers.DateTimeField()


class Chat(Serializer):
    results = ChatLine(many=True)
    next = serializers.URLField(allow_null=True)
    seen = serializers.IntegerField(help_text="The id of the last line that I have read.")
    muted = serializers.ListField(
        child=serializers.CharField(), help_text="Those at this table whom I have muted."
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
