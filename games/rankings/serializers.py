"""The queries and answers of the rankings' routes."""

import re

from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.api.serializers import AvatarField
from chinchon_site.core.serializers import Serializer
from games.bots.levels import LEVELS
from games.rankings.honours import HONOURS
from games.rankings.models import ALL_TIME, Verdict, month_of


class AmongQuery(Serializer):
    among = serializers.ChoiceField(
        ["everyone", "friends"],
        default="everyone",
        help_text="`friends` keeps me and those whom I follow or have played.",
    )


class RankingsQuery(AmongQuery):
    period = serializers.CharField(
        default=ALL_TIME, help_text="`all`, `month` for this one, or a month such as `2027-01`."
    )
    pool = serializers.ChoiceField(["people", "programs"], default="people")
    search = serializers.CharField(
        default="", max_length=50, allow_blank=True, help_text="Part of a name."
    )
    around = serializers.CharField(
        default="", max_length=150, allow_blank=True, help_text="Start just above this player."
    )

    def validate_period(self, period: str) -> str:
        period = period.lower()
        if period == "month":
            return month_of(timezone.now())
        if period != ALL_TIME and not re.fullmatch(r"[0-9]{4}-(0[1-9]|1[0-2])", period):
            raise serializers.ValidationError(_("Give all, month, or a month such as 2027-01."))
        return period


class RankingRow(Serializer):
    rank = serializers.IntegerField()
    username = serializers.CharField()
    name = serializers.CharField(help_text="For display.")
    avatar = AvatarField()
    rating = serializers.IntegerField()
    games = serializers.IntegerField()
    provisional = serializers.BooleanField()


class RatingPoint(Serializer):
    at = serializers.DateTimeField()
    game = serializers.CharField()
    rating = serializers.IntegerField()


class Statistics(Serializer):
    games = serializers.IntegerField(help_text="Finished, rated or not, but for contests.")
    wins = serializers.IntegerField()
    contests = serializers.IntegerField(help_text="Their hands count in the figures of hands.")
    hands = serializers.IntegerField()
    closes = serializers.IntegerField()
    clean_closes = serializers.IntegerField()
    chinchones = serializers.IntegerField()
    points_per_hand = serializers.FloatField(allow_null=True)
    completion = serializers.FloatField(
        allow_null=True, help_text="The share of games not resigned, forfeited or abandoned."
    )


class HeadToHead(Serializer):
    you = serializers.IntegerField(help_text="Games in which the caller was placed higher.")
    them = serializers.IntegerField()
    level = serializers.IntegerField()


class RecordAgainstBot(Serializer):
    level = serializers.ChoiceField(LEVELS)
    won = serializers.IntegerField()
    lost = serializers.IntegerField()


class AgainstBots(Serializer):
    levels = RecordAgainstBot(many=True, help_text="Finished games of two, but for contests.")
    next = serializers.ChoiceField(LEVELS, help_text="The level to play next.")


class Profile(Serializer):
    username = serializers.CharField()
    name = serializers.CharField(help_text="For display.")
    avatar = AvatarField()
    is_program = serializers.BooleanField()
    is_guest = serializers.BooleanField()
    joined_at = serializers.DateTimeField()
    rank = serializers.IntegerField(allow_null=True)
    rating = serializers.IntegerField(allow_null=True)
    games = serializers.IntegerField(help_text="Rated games that counted.")
    provisional = serializers.BooleanField()
    rating_history = RatingPoint(many=True)
    statistics = Statistics()
    against_bots = AgainstBots()
    honours = serializers.ListField(
        child=serializers.CharField(), help_text=f"Any of {', '.join(HONOURS)}. More may be added."
    )
    head_to_head = HeadToHead(allow_null=True)


class SeatRating(Serializer):
    seat = serializers.IntegerField(source="seat.number")
    before = serializers.IntegerField()
    after = serializers.IntegerField()
    verdict = serializers.ChoiceField(Verdict.values)
    detail = serializers.CharField(source="get_verdict_display")
