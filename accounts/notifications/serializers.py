from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as fields

from accounts.models import User
from accounts.notifications import models, preferences
from accounts.services.preferences import zone_named
from accounts.services.selectors import verified_address
from chinchon_site.core.serializers import ListField, Serializer

URL_LENGTH = 2000
FAILING_SINCE = "The first failure since its last success."


class NotificationDetails(Serializer):
    forfeit = fields.BooleanField(required=False, help_text="In `timeout`.")
    next_forfeits = fields.BooleanField(
        required=False, help_text="In a `timeout`, if one more would put you out of the game."
    )
    orders_stopped = fields.BooleanField(
        required=False, help_text="In `your_turn`, if your standing orders left a close to you."
    )
    series = fields.CharField(required=False, help_text="The id of the series that `game` is in.")
    result = fields.ChoiceField(
        ["won", "lost", "cancelled"],
        required=False,
        help_text="In `game_over`, in a `timeout` that cancels the game, and in a "
        "`tournament_ruling` for the winner of a walkover. In a contest it compares you with "
        "the bot only, and `margin` is what counts.",
    )
    place = fields.IntegerField(required=False, allow_null=True, help_text="In `game_over`.")
    margin = fields.IntegerField(
        required=False,
        allow_null=True,
        help_text="In the `game_over` of a contest's game. Null if it was not played out.",
    )
    called_off = fields.BooleanField(
        required=False, help_text="In `table_closed`: a player left a game that they had agreed to."
    )
    contest = fields.CharField(required=False, help_text="The id of the contest that it is about.")
    invite = fields.CharField(required=False, help_text="In `contest_return_match`.")
    title = fields.CharField(
        required=False, help_text="The present name of what it is about, while you may know it."
    )
    club = fields.CharField(required=False, help_text="The club's id, in the `club_` types.")
    tournament = fields.CharField(required=False, help_text="Its id, in the `tournament_` types.")
    round = fields.IntegerField(required=False, help_text="In `tournament_pad`.")
    table = fields.IntegerField(required=False, help_text="In `tournament_pad`.")


class Notification(Serializer):
    number = fields.IntegerField(
        help_text="Counts from 1 for each person. A site may delete old ones."
    )
    type = fields.ChoiceField(models.Notification.Type.values, help_text="More may be added.")
    game = fields.CharField(allow_blank=True, help_text="Empty if it is about no one game.")
    current = fields.BooleanField(
        help_text="Whether it is still true. A turn that has been played is not, nor an offer "
        "that has been answered. Once false, it stays false."
    )
    text = fields.CharField(
        help_text="A sentence of plain text, in the language of `Accept-Language`, or else the "
        "account's. It may hold names that people chose."
    )
    url = fields.URLField(help_text="Where to go: usually the game's page.")
    players = fields.ListField(
        child=fields.CharField(allow_null=True),
        help_text="The other people concerned; null for a deleted account.",
    )
    details = NotificationDetails()
    deadline = fields.DateTimeField(allow_null=True)
    created_at = fields.DateTimeField()


class NotificationFilter(Serializer):
    current = fields.BooleanField(default=False, help_text="Only those that are still true.")


class Unread(Serializer):
    count = fields.IntegerField(help_text="Notifications that are still true and not yet seen.")
    games = fields.DictField(child=fields.IntegerField(), help_text="The same, by game.")
    waiting = fields.ListField(
        child=fields.CharField(),
        help_text="Those of the games that need you: for a turn, an answer or the chat. A series "
        "is here once, by its own id.",
    )


class MarkRead(Serializer):
    game = fields.CharField(required=False, max_length=32, help_text="Without it, every game.")


# OpenAPI's own `time` needs seconds and an offset.
@extend_schema_field({"type": "string", "pattern": "^[0-2]?[0-9]:[0-5][0-9]$"})
class ClockField(fields.TimeField):
    format = "%H:%M"
    input_formats = ["%H:%M"]


class NotificationSettings(Serializer):
    mail = fields.ChoiceField(models.Inbox.Mail.values)
    mail_address = fields.EmailField(
        read_only=True,
        allow_null=True,
        help_text="Null until an address is verified, or if the site sends no mail.",
    )
    digest_hour = fields.IntegerField(min_value=0, max_value=23)
    push = fields.BooleanField()
    quiet_from = ClockField(allow_null=True)
    quiet_until = ClockField(allow_null=True)
    urgent_breaks_quiet = fields.BooleanField(
        help_text="Whether a reminder that would come too late is sent during quiet hours."
    )
    time_zone = fields.CharField(max_length=64)

    def validate_time_zone(self, typed: str) -> str:
        return zone_named(typed)


def settings_of(user: User) -> dict[str, Any]:
    address = verified_address(user) if settings.SENDS_MAIL else None
    chosen = {**preferences.read(user), "mail_address": address}
    return dict(NotificationSettings(chosen).data)


class WebhookChanges(Serializer):
    types = ListField(
        child=fields.ChoiceField(models.Notification.Type.values),
        max_length=len(models.Notification.Type),
        required=False,
        help_text="Those that it gets. If empty, all of them, with any that are added later.",
    )


class Webhook(WebhookChanges):
    id = fields.IntegerField(read_only=True)
    url = fields.CharField(max_length=URL_LENGTH)
    active = fields.BooleanField(
        read_only=True, help_text="False after a 410 or days of failures, until it takes a test."
    )
    failing_since = fields.DateTimeField(read_only=True, allow_null=True, help_text=FAILING_SINCE)
    created_at = fields.DateTimeField(read_only=True)


class WebhookWithSecret(Webhook):
    secret = fields.CharField(read_only=True)


class PushKey(Serializer):
    public_key = fields.CharField(help_text="The `applicationServerKey`, in base64url.")


class SubscriptionKeys(Serializer):
    p256dh = fields.CharField(max_length=100)
    auth = fields.CharField(max_length=100)


class Subscription(Serializer):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint = fields.CharField(max_length=URL_LENGTH)
    keys = SubscriptionKeys()


class PushDevice(Serializer):
    id = fields.IntegerField()
    service = fields.CharField(source="host", help_text="The push service's host.")
    failing_since = fields.DateTimeField(allow_null=True, help_text=FAILING_SINCE)
    created_at = fields.DateTimeField()


class Delivery(Serializer):
    id = fields.CharField(source="webhook_id", help_text="The `webhook-id` header.")
    channel = fields.ChoiceField(models.Channel.values)
    type = fields.CharField(help_text="The notification's type, or `test`.")
    number = fields.IntegerField(source="notification.number", allow_null=True)
    state = fields.ChoiceField(models.Delivery.State.values)
    attempts = fields.IntegerField()
    status = fields.IntegerField(allow_null=True, help_text="Of the last answer.")
    error = fields.ChoiceField(models.Failure.values, allow_blank=True)
    created_at = fields.DateTimeField()
    attempted_at = fields.DateTimeField(allow_null=True)
    due_at = fields.DateTimeField(allow_null=True, help_text="When it will next be tried.")
