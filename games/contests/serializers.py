from rest_framework import serializers

from accounts.api.serializers import AvatarField
from chinchon_site.core.serializers import ListField, Serializer
from games.api.rule_serializers import CardField, RulesChoice, RulesSerializer, ShowdownSerializer
from games.clubs.serializers import ClubChoice, Invite
from games.contests import opening
from games.contests.models import FIELD, Contest, Pool, Unlisted
from games.engine.moves import SOURCES

STATUSES = ["open", "closed"]
MARGIN = "The bot's total less the entrant's. Null for a game that was not played out."
UNLISTED = (
    "Why my entry is not in the standings, or would not be: `by_guest` until I sign up, `saw_deals`"
    " in a browser that had shown the daily deals, `suspended`, or `struck_out` by a moderator."
)


class NewContest(RulesChoice, ClubChoice):
    closes_in = serializers.IntegerField(
        min_value=opening.SHORTEST, max_value=opening.LONGEST, default=opening.USUAL
    )


class StandingsQuery(Invite):
    pool = serializers.ChoiceField(Pool.values, default=Pool.PEOPLE.value)


class ComparisonQuery(Serializer):
    hand = serializers.IntegerField(min_value=1, max_value=200, default=1)
    game = serializers.CharField(
        default="", max_length=32, help_text="From the standings. Without it, par's."
    )


class ContestSerializer(Serializer):
    id = serializers.CharField()
    kind = serializers.ChoiceField(Contest.Kind.values)
    day = serializers.DateField(allow_null=True, help_text="Of the daily deals.")
    opener = serializers.CharField(allow_null=True)
    club = serializers.CharField(allow_null=True, help_text="Shown to its members.")
    invite = serializers.CharField(allow_null=True, help_text="Shown to those who are in.")
    status = serializers.ChoiceField(STATUSES)
    rules = RulesSerializer()
    created_at = serializers.DateTimeField()
    entries_until = serializers.DateTimeField(help_text="For the daily deals, midnight.")
    closes_at = serializers.DateTimeField(help_text="Games that are not over by then are ended.")
    seed_hash = serializers.CharField()
    seed = serializers.CharField(allow_null=True, help_text="Shown once it has closed.")
    game = serializers.CharField(allow_null=True, help_text="Mine, if I have entered.")
    unlisted = serializers.ChoiceField(
        Unlisted.values, required=False, allow_null=True, help_text=f"{UNLISTED} Lists lack it."
    )


class ContestStanding(Serializer):
    rank = serializers.IntegerField()
    username = serializers.CharField(allow_null=True, help_text="Null for a bot.")
    name = serializers.CharField(allow_null=True, help_text="Null too for a deleted account.")
    avatar = AvatarField()
    is_guest = serializers.BooleanField()
    bot = serializers.ChoiceField(FIELD, allow_null=True)
    bot_name = serializers.CharField(allow_null=True)
    margin = serializers.IntegerField(allow_null=True, help_text=MARGIN)
    game = serializers.CharField()


class ContestSummary(Serializer):
    """The head of the standings: on connecting, and at most twice a second as they change."""

    number = serializers.IntegerField(help_text="Rises. Only the latest message matters.")
    type = serializers.CharField()
    status = serializers.ChoiceField(STATUSES)
    entrants = serializers.IntegerField(help_text="Those whose games are over, bots included.")
    margins = ListField(
        child=ListField(child=serializers.IntegerField()),
        help_text="Each margin and how many have it, the highest first. It gives any rank.",
    )
    leaders = ContestStanding(many=True)
    removed = ListField(
        child=serializers.CharField(), help_text="The last 20 games to leave the standings."
    )


class ContestHand(Serializer):
    hand_number = serializers.IntegerField()
    points = serializers.IntegerField()
    bot_points = serializers.IntegerField()
    margin = serializers.IntegerField()
    par = serializers.IntegerField(allow_null=True, help_text="The hard bot's margin in my seat.")
    field = serializers.FloatField(allow_null=True, help_text="The average margin.")


class ContestResult(Serializer):
    game = serializers.CharField()
    pool = serializers.ChoiceField(Pool.values)
    margin = serializers.IntegerField(allow_null=True, help_text=MARGIN)
    rank = serializers.IntegerField(help_text="If I am not listed, the one that I would have.")
    entrants = serializers.IntegerField(help_text="Those listed, and I.")
    unlisted = serializers.ChoiceField(Unlisted.values, allow_null=True, help_text=UNLISTED)
    par = serializers.IntegerField(allow_null=True)
    field = serializers.FloatField(allow_null=True)
    hands = ContestHand(many=True)
    played_twice = serializers.BooleanField(
        help_text="I also played as a guest, and this is the game that I began first."
    )
    share = serializers.CharField(help_text="A text that names no card, in my language.")
    share_url = serializers.CharField(help_text="For a private contest, it holds the invite.")


class ContestTurn(Serializer):
    number = serializers.IntegerField(help_text="Of its first move, in that game's log.")
    seat = serializers.IntegerField(help_text="0 is the entrant and 1 the bot.")
    melds = ListField(child=ListField(child=CardField()), help_text="The entrant's, before it.")
    loose = ListField(child=CardField())
    discard_top = CardField(allow_null=True)
    source = serializers.ChoiceField(  # type: ignore[assignment]
        SOURCES, allow_null=True, help_text="Null for a starter with eight cards."
    )
    drew = CardField(allow_null=True, help_text="Null if the entrant did not see it.")
    threw = CardField(allow_null=True)
    closed = serializers.BooleanField()


class ContestPlay(Serializer):
    game = serializers.CharField()
    margin = serializers.IntegerField(allow_null=True, help_text="Of this hand.")
    turns = ContestTurn(many=True)
    showdown = ShowdownSerializer(allow_null=True)


class ContestComparison(Serializer):
    hand_number = serializers.IntegerField()
    parted_at = serializers.IntegerField(
        allow_null=True, help_text="The index of the first turn that differs, if any does."
    )
    mine = ContestPlay()
    theirs = ContestPlay()


class DailyHabit(Serializer):
    streak = serializers.IntegerField(read_only=True, help_text="Days in a row played out.")
    reminder_hour = serializers.IntegerField(
        min_value=0, max_value=23, allow_null=True, help_text="In my time zone. Null for none."
    )


class MonthRow(Serializer):
    rank = serializers.IntegerField()
    username = serializers.CharField(source="user.username")
    name = serializers.CharField(source="user.display_name", help_text="For display.")
    avatar = AvatarField(source="user.avatar")
    won = serializers.IntegerField(help_text="Days with a margin above 0.")
    played = serializers.IntegerField(help_text="Days played out.")
    margin = serializers.IntegerField(help_text="The sum of those days' margins.")
