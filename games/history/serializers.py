"""The queries and answers of the history's routes."""

from typing import Any

from django.conf import settings
from rest_framework import serializers

from chinchon_site.core.serializers import Serializer
from games.api import rule_serializers
from games.api.serializers import GameEvent, SeatedPlayer
from games.history import spreadsheet
from games.history.forms import RESULTS
from games.history.replay import FIRST_DEAL
from games.history.verifier.layout import FORMAT
from games.models import Game, Status
from games.play.origins import Competition, competitions_of
from games.rankings.models import Verdict

OVER = [Status.FINISHED.value, Status.CANCELLED.value]


class Standing(SeatedPlayer):
    total = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True)


class FinalStanding(Standing):
    avatar = is_guest = bot = bot_name = None  # type: ignore[assignment]
    hand = serializers.ListField(child=rule_serializers.CardField(), help_text="As the game ended.")


class PlaceInSeries(Serializer):
    id = serializers.CharField(help_text="That of the table's own game.")
    hand_number = serializers.IntegerField()
    at_once = serializers.IntegerField(help_text="How many hands the series has.")


class GameRecord(Serializer):
    format = serializers.ChoiceField([FORMAT])
    format_version = serializers.IntegerField()
    id = serializers.CharField()
    status = serializers.ChoiceField(OVER)
    winners = serializers.ListField(child=serializers.IntegerField())
    version = serializers.IntegerField(help_text="The number of the last event.")
    players = FinalStanding(many=True)
    rules = rule_serializers.RecordedRulesSerializer()
    rated = serializers.BooleanField()
    series = PlaceInSeries(required=False, help_text="Of one of several hands played at once.")
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField()
    seed = serializers.CharField()
    seed_hash = serializers.CharField()
    nonces = serializers.ListField(child=serializers.CharField(allow_blank=True))
    events = GameEvent(many=True, help_text="With every card face up.")


class SheetHand(Serializer):
    game = serializers.CharField(help_text="Whose replay has it. In a series, the hand's own game.")
    hand_number = serializers.IntegerField()
    dealer = serializers.IntegerField()
    outcome = serializers.ChoiceField(["scored", "chinchon", "void", "unfinished"])
    left = serializers.ListField(
        child=serializers.IntegerField(), help_text="The seats that resigned or forfeited in it."
    )
    showdown = rule_serializers.ShowdownSerializer(allow_null=True)
    move = serializers.IntegerField(help_text="The event at which to open the replay.")


class ScoreSheet(Serializer):
    id = serializers.CharField()
    status = serializers.ChoiceField(Status.values)
    limit = serializers.IntegerField()
    at_once = serializers.IntegerField(
        allow_null=True, help_text="For a series, whose `id`, `status` and totals these are."
    )
    players = Standing(many=True)
    hands = SheetHand(many=True)


class HandSpan(Serializer):
    hand_number = serializers.IntegerField()
    first = serializers.IntegerField(help_text="The number of its deal.")
    last = serializers.IntegerField()


class FaceUpHand(Serializer):
    seat = serializers.IntegerField()
    melds = serializers.ListField(child=serializers.ListField(child=rule_serializers.CardField()))
    loose = serializers.ListField(child=rule_serializers.CardField())
    loose_points = serializers.IntegerField()
    total = serializers.IntegerField()
    out = serializers.BooleanField()


class Frame(Serializer):
    """An event, and the table after it."""

    event = GameEvent()
    hand_number = serializers.IntegerField()
    dealer = serializers.IntegerField()
    turn = serializers.IntegerField(allow_null=True)
    stock = serializers.IntegerField()
    stock_top = rule_serializers.CardField(allow_null=True)
    discard_top = rule_serializers.CardField(allow_null=True)
    face_down = rule_serializers.CardField(allow_null=True)
    players = FaceUpHand(many=True)


class PastContest(Serializer):
    id = serializers.CharField()
    title = serializers.CharField(help_text="In the caller's language.")
    url = serializers.SerializerMethodField(help_text="Of its page.")
    closes_at = serializers.DateTimeField(
        allow_null=True, help_text="When the replay opens. Null once it has."
    )
    margin = serializers.IntegerField(allow_null=True, help_text="Null if it was not played out.")
    rank = serializers.IntegerField(help_text="It can change until the contest closes.")
    entrants = serializers.IntegerField()
    listed = serializers.BooleanField(help_text="If not, `rank` is the one that it would have.")

    def get_url(self, competition: Competition) -> str:
        return f"{settings.SITE_URL}{competition.url}"


def contest_of(game: Game) -> dict[str, Any]:
    """A replay's `contest`, which only a contest's game has."""
    competition = competitions_of([game]).get(game.id)
    return {"contest": PastContest(competition).data} if competition else {}


class GameReplay(Serializer):
    id = serializers.CharField()
    status = serializers.ChoiceField(OVER)
    rules = rule_serializers.RulesSerializer()
    players = Standing(many=True)
    winners = serializers.ListField(child=serializers.IntegerField())
    contest = PastContest(
        required=False, help_text="Of a contest's game, whose `margin` counts and not `winners`."
    )
    series = PlaceInSeries(required=False, help_text="Of one of several hands played at once.")
    seat = serializers.IntegerField(allow_null=True, help_text="The caller's.")
    hands = HandSpan(many=True)
    frames = Frame(many=True, help_text="Of one hand.")


class PastGame(Serializer):
    id = serializers.CharField()
    result = serializers.ChoiceField(
        list(RESULTS), help_text="A contest's game is neither won nor lost: see `contest`."
    )
    contest = PastContest(allow_null=True, help_text="The daily deals, a duel or a club's contest.")
    reason = serializers.CharField(allow_null=True, help_text="Why it finished.")
    seat = serializers.IntegerField(help_text="Of the player whose history this is.")
    players = Standing(many=True)
    hands = serializers.IntegerField(help_text="How many were dealt.")
    at_once = serializers.IntegerField(allow_null=True, help_text="Not null for a series.")
    preset = serializers.CharField(allow_null=True)
    rated = serializers.BooleanField()
    private = serializers.BooleanField()
    started_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField()
    left = serializers.ListField(
        child=serializers.IntegerField(), help_text="The seats that resigned or forfeited."
    )
    precision = serializers.IntegerField(
        allow_null=True, help_text="From 0 to 100. Only in my own history, for a judged game."
    )
    rating_change = serializers.IntegerField(allow_null=True, help_text="Null if it did not count.")
    rating_verdict = serializers.ChoiceField(
        Verdict.values, allow_null=True, help_text="Null for an unrated or a cancelled game."
    )
    rating_detail = serializers.CharField(
        allow_blank=True, help_text="Why a rated game did not count as usual, in words."
    )


class ReplayQuery(Serializer):
    move = serializers.IntegerField(default=FIRST_DEAL, help_text="The number of any event.")


class CsvQuery(Serializer):
    separator = serializers.ChoiceField(list(spreadsheet.SEPARATORS), default="comma")


class Tally(Serializer):
    won = serializers.IntegerField()
    lost = serializers.IntegerField()
    cancelled = serializers.IntegerField()
    contest = serializers.IntegerField()
