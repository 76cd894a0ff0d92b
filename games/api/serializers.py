"""The bodies, queries and answers of the routes of games. games.play.view builds the answers."""

from typing import Any, get_args

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.api.serializers import AvatarField
from chinchon_site.core.serializers import LineField, ListField, Serializer
from games.api.rule_serializers import CardField, RulesChoice, RulesSerializer, ShowdownSerializer
from games.bots.levels import LEVELS
from games.engine.moves import SOURCES, Close, Discard, Draw, Move, Resign
from games.engine.standings import MOST_SEATS
from games.lobby.selectors import PACES
from games.lobby.terms import MOST_DAYS_AHEAD
from games.models import AT_ONCE, DAY, LONGEST_TITLE, LONGEST_TURN, SHORTEST_TURN, OnTimeout, Status
from games.play import stakes
from games.play.vacations import DAYS_A_YEAR


class SeatedPlayer(Serializer):
    seat = serializers.IntegerField()
    username = serializers.CharField(help_text="`bot:LEVEL` for a bot.")
    name = serializers.CharField(help_text="For display, in the caller's language.")
    avatar = AvatarField()
    is_guest = serializers.BooleanField()
    bot = serializers.ChoiceField(LEVELS, allow_null=True)
    bot_name = serializers.CharField(allow_null=True, help_text="A bot's `name`, less its level.")


class Player(SeatedPlayer):
    total = serializers.IntegerField()
    out = serializers.BooleanField()
    cards = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True)
    reentries_used = serializers.IntegerField()
    vacation_until = serializers.DateTimeField(allow_null=True)


class StandingOrders(Serializer):
    hand_number = serializers.IntegerField()
    close = serializers.BooleanField()
    keep = ListField(child=CardField())
    turns_left = serializers.IntegerField()


class You(Serializer):
    seat = serializers.IntegerField()
    hand = ListField(child=CardField())
    melds = ListField(child=ListField(child=CardField()))
    loose = ListField(child=CardField())
    loose_points = serializers.IntegerField()
    drawn = CardField(allow_null=True)
    orders = StandingOrders(allow_null=True)
    orders_stopped = serializers.BooleanField(
        help_text="Your orders reached a close with a `warning`, and left this move to you."
    )
    seen = serializers.IntegerField(help_text="The last event that `seen/` was told of.")
    next_timeout = serializers.ChoiceField(
        get_args(stakes.Timeout),
        allow_null=True,
        help_text="What running out of time would do. Null if you have no clock.",
    )
    place = serializers.IntegerField(allow_null=True, help_text="Known at the end.")


class PlayableMove(Serializer):
    type = serializers.ChoiceField(["draw", "discard", "close"])
    source = serializers.ChoiceField(SOURCES, required=False)  # type: ignore[assignment]
    card = CardField(required=False)


class LegalMove(PlayableMove):
    points = serializers.IntegerField(required=False)
    chinchon = serializers.BooleanField(required=False)
    warning = serializers.ChoiceField(
        get_args(stakes.CloseWarning),
        required=False,
        help_text="On a close. `loses`: whatever the others hold. `out`: over the limit, so you"
        " lose unless all the others end higher. `reenters`: over it, with a re-entry left."
        " `behind`: it ends the game, and you lose unless the others score enough.",
    )


class SeriesHand(Serializer):
    id = serializers.CharField()
    status = serializers.ChoiceField(Status.values)
    version = serializers.IntegerField()
    turn = serializers.IntegerField(allow_null=True)
    deadline = serializers.DateTimeField(allow_null=True)
    points = ListField(
        child=serializers.IntegerField(), allow_null=True, help_text="By seat, once it is finished."
    )


class Series(Serializer):
    id = serializers.CharField(help_text="That of the table's own game, which is the first hand.")
    games = ListField(
        child=serializers.CharField(), help_text="The hands' ids. Before the start, only the first."
    )
    seed_hashes = ListField(
        child=serializers.CharField(), help_text="One for each hand, from the table's opening."
    )
    status = serializers.ChoiceField(Status.values)
    totals = ListField(
        child=serializers.IntegerField(), help_text="By seat, over the hands that have ended."
    )
    places = ListField(child=serializers.IntegerField(allow_null=True))
    winners = ListField(child=serializers.IntegerField())
    left = ListField(
        child=serializers.IntegerField(),
        help_text="The seats that resigned or forfeited, in order.",
    )
    rules = RulesSerializer(help_text="As they were chosen. The view's own are this hand's.")
    ended_at = serializers.DateTimeField(allow_null=True)
    hands = SeriesHand(many=True)


class GameView(Serializer):
    id = serializers.CharField()
    status = serializers.ChoiceField(Status.values)
    version = serializers.IntegerField(help_text="The number of the last event.")
    seats = serializers.IntegerField()
    rules = RulesSerializer()
    preset = serializers.CharField(allow_null=True)
    at_once = serializers.IntegerField(allow_null=True, help_text="How many hands its series has.")
    turn_seconds = serializers.IntegerField()
    on_timeout = serializers.ChoiceField(OnTimeout.values)
    allow_orders = serializers.BooleanField()
    allow_hints = serializers.BooleanField()
    rated = serializers.BooleanField()
    private = serializers.BooleanField()
    invite = serializers.CharField(required=False, help_text="Shown to a private game's players.")
    title = serializers.CharField(allow_blank=True)
    starts_at = serializers.DateTimeField(allow_null=True, help_text="As it was planned.")
    opener = serializers.IntegerField(
        required=False, help_text="Before the start: the seat that may call `start/`."
    )
    players = Player(many=True)
    reserved_for = ListField(
        child=serializers.CharField(), help_text="Those for whom an open table keeps a seat."
    )
    hand_number = serializers.IntegerField()
    hands_scored = serializers.IntegerField(help_text="Void hands are not counted.")
    dealer = serializers.IntegerField(allow_null=True)
    turn = serializers.IntegerField(allow_null=True)
    phase = serializers.ChoiceField(["draw", "discard"], allow_null=True)
    may_close = serializers.BooleanField(help_text="Whether the first-round bar is lifted.")
    stock = serializers.IntegerField()
    discard_top = CardField(allow_null=True)
    you = You(allow_null=True)
    legal_moves = LegalMove(many=True, required=False)
    last_showdown = ShowdownSerializer(allow_null=True)
    winners = ListField(child=serializers.IntegerField())
    deadline = serializers.DateTimeField(allow_null=True)
    expires_at = serializers.DateTimeField(allow_null=True)
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)
    seed_hash = serializers.CharField()
    seed = serializers.CharField(allow_null=True, help_text="Shown once the game is over.")
    series = Series(allow_null=True, help_text="Null unless several hands are played at once.")


class GameEvent(Serializer):
    number = serializers.IntegerField()
    type = serializers.CharField()
    at = serializers.DateTimeField()
    text = serializers.CharField(
        required=False,
        help_text="With `?text=true`: what the table says of it, as plain text, in the language of "
        "`Accept-Language`, or else the account's.",
    )


class VacationState(Serializer):
    until = serializers.DateTimeField(allow_null=True)
    seconds_left = serializers.IntegerField(help_text="Of this calendar year's days.")


def _bot_levels(**options: Any) -> ListField:
    return ListField(child=serializers.ChoiceField(LEVELS), max_length=MOST_SEATS - 1, **options)


class Nonce(Serializer):
    nonce = serializers.CharField(
        max_length=128,
        default="",
        allow_blank=True,
        trim_whitespace=False,
        help_text="Any text. It is mixed into every shuffle, and is public once the game starts.",
    )


def at_once_field() -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=AT_ONCE[0],
        max_value=AT_ONCE[-1],
        required=False,
        allow_null=True,
        help_text="Deals so many hands together, and the lowest sum wins. It needs turns of an hour"
        " or more, and no bots.",
    )


class NewGame(RulesChoice, Nonce):
    seats = serializers.IntegerField(min_value=2, max_value=MOST_SEATS)
    turn_seconds = serializers.IntegerField(
        min_value=SHORTEST_TURN, max_value=LONGEST_TURN, default=DAY
    )
    on_timeout = serializers.ChoiceField(OnTimeout.values, default=OnTimeout.AUTOPLAY.value)
    allow_orders = serializers.BooleanField(default=True)
    rated = serializers.BooleanField(default=False)
    private = serializers.BooleanField(default=False)
    bots = _bot_levels(default=list)
    at_once = at_once_field()
    title = LineField(max_length=LONGEST_TITLE, required=False, allow_blank=True)
    starts_at = serializers.DateTimeField(
        required=False,
        allow_null=True,
        help_text=f"Within {MOST_DAYS_AHEAD} days. Until then the table waits, even if it is full.",
    )


class Join(Nonce):
    invite = serializers.CharField(required=False, allow_blank=True, allow_null=True)


class Bots(Serializer):
    bots = _bot_levels(min_length=1)


class MoveBody(Serializer):
    type = serializers.ChoiceField(["draw", "discard", "close", "resign"])
    source = serializers.ChoiceField(SOURCES, required=False, help_text="For a draw.")  # type: ignore[assignment]
    card = CardField(required=False, help_text="For a discard or a close.")
    version = serializers.IntegerField(
        default=None, allow_null=True, help_text="That of the view acted on."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {"move": _move(attrs), "version": attrs["version"]}


def _move(fields: dict[str, Any]) -> Move:
    match fields:
        case {"type": "resign"}:
            return Resign()
        case {"type": "draw", "source": source}:
            return Draw(source)
        case {"type": "discard", "card": card}:
            return Discard(card)
        case {"type": "close", "card": card}:
            return Close(card)
        case {"type": "draw"}:
            raise serializers.ValidationError({"source": _("Say which pile: stock or discard.")})
    raise serializers.ValidationError({"card": _("Say which card, for example 12b.")})


class OrdersBody(Serializer):
    hand_number = serializers.IntegerField()
    close = serializers.BooleanField(default=True)
    keep = ListField(child=CardField(), max_length=8, default=list)


class Seen(Serializer):
    version = serializers.IntegerField(min_value=0)


class GameFilter(Serializer):
    status = serializers.ChoiceField(Status.values, required=False)
    player = serializers.CharField(required=False, max_length=150)
    pace = serializers.ChoiceField(
        list(PACES), required=False, help_text="`live` is turns of under an hour."
    )
    my_turn = serializers.BooleanField(default=False, help_text="Only those that wait for me.")


class VacationBody(Serializer):
    days = serializers.IntegerField(min_value=1, max_value=DAYS_A_YEAR, default=DAYS_A_YEAR)


class LikelyLength(Serializer):
    turns = serializers.IntegerField(help_text="Of all the players together.")
    visits = serializers.IntegerField(
        help_text="Of each player. A visit holds one turn, or one in each of the hands at once."
    )
    time = serializers.CharField(help_text="Such as `6 weeks`, in the caller's language.")
    headline = serializers.CharField(help_text="The time, in a sentence.")
    detail = serializers.CharField()
