from rest_framework import serializers

from accounts.api.shapes import WordField
from accounts.base.api import Shape
from accounts.models import Report
from games.api.answers import GameView
from games.api.requests import NewGame, Sitting
from games.models import Reservation
from games.social.models import LONGEST_LINE
from games.social.quick import PACES

LARGEST_ID = 2**63 - 1


class NewChallenge(NewGame):
    username = serializers.CharField(max_length=150, help_text="In any letter case.")
    seats = serializers.IntegerField(min_value=2, max_value=4, default=2)


class Offer(GameView):
    kind = serializers.ChoiceField(Reservation.Kind.values)
    challenger = serializers.CharField()


class RematchState(Shape):
    game = GameView(allow_null=True, help_text="The latest table opened to follow this game.")
    declined_by = serializers.CharField(allow_null=True)


class QuickMatch(Sitting):
    pace = WordField(list(PACES))
    rated = serializers.BooleanField(
        default=None, allow_null=True, help_text="Left out, either fits; a new table is unrated."
    )


class NewLine(Shape):
    text = serializers.CharField(
        allow_blank=True, help_text=f"Plain text, of up to {LONGEST_LINE} characters."
    )


class ChatLine(Shape):
    id = serializers.IntegerField()
    username = serializers.CharField(source="author.username")
    text = serializers.CharField()
    at = serializers.DateTimeField()


class Chat(Shape):
    results = ChatLine(many=True)
    next = serializers.URLField(allow_null=True)
    seen = serializers.IntegerField(help_text="The id of the last line that I have read.")
    muted = serializers.ListField(
        child=serializers.CharField(), help_text="Those at this table whom I have muted."
    )


class ChatQuery(Shape):
    after = serializers.IntegerField(
        min_value=0, max_value=LARGEST_ID, default=0, help_text="Only lines with a higher id."
    )


class LineSeen(Shape):
    line = serializers.IntegerField(min_value=0, max_value=LARGEST_ID)


class LineReport(Shape):
    reason = WordField(Report.Reason.values, default=Report.Reason.ABUSE.value)
    comment = serializers.CharField(max_length=1000, allow_blank=True, default="")
