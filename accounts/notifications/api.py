from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ManagedRoute, PublicRoute, Route
from accounts.auth import tokens
from accounts.auth.authentication import SITE_COOKIE, has_scope
from accounts.models import Scope, Token
from accounts.notifications import endpoints, feed, inbox, preferences, selectors, serializers
from accounts.notifications.models import Channel, Endpoint
from accounts.notifications.transports import push
from chinchon_site.core.paging import AFTER, CURSOR, list_of, paginate, read_after
from chinchon_site.core.waits import WAIT


class Notifications(Route):
    @extend_schema(
        parameters=[AFTER, WAIT, serializers.NotificationFilter],
        responses=list_of(serializers.Notification),
    )
    def get(self, request: Request) -> Response:
        """My notifications, oldest first. `/ws/v1/me/?after=N` streams the same."""
        user_id, after = self.user.pk, read_after(request.query_params)
        rows = feed.following(user_id, after, **self.query(serializers.NotificationFilter))
        with self.in_language_of_texts():
            return self.log_page(feed.first_page(rows), inbox.topic(user_id), rows.exists)


class Unread(Route):
    @extend_schema(responses=serializers.Unread)
    def get(self, request: Request) -> Response:
        """What I have not seen. The site's bell counts `waiting`."""
        return Response(selectors.unread(self.user.pk))


class MarkRead(Route):
    @extend_schema(request=serializers.MarkRead, responses=serializers.Unread)
    def post(self, request: Request) -> Response:
        """Marks my notifications as seen: all of them, or those of one game."""
        inbox.mark_read(self.user.pk, self.body(serializers.MarkRead).get("game"))
        return Response(selectors.unread(self.user.pk))


class Settings(ManagedRoute):
    @extend_schema(responses=serializers.NotificationSettings)
    def get(self, request: Request) -> Response:
        """My channels, quiet hours and time zone."""
        return Response(serializers.settings_of(self.user))

    @extend_schema(
        request=serializers.NotificationSettings, responses=serializers.NotificationSettings
    )
    def patch(self, request: Request) -> Response:
        """Changes the settings given, and leaves the others."""
        preferences.change(self.user, **self.body(serializers.NotificationSettings, partial=True))
        return self.get(request)


class EndpointRoute(ManagedRoute):
    """`urls.py` names the channel."""

    channel = Channel.WEBHOOK
    _app_only = False

    def check_permissions(self, request: Request) -> None:
        """An app needs only `read` for its own webhooks, which reveal no more than it can read."""
        manages = has_scope(request.auth, Scope.MANAGE)
        if self.channel == Channel.WEBHOOK and not manages and self.authorization_id:
            self.scope = self.read_scope = Scope.READ
            self._app_only = True
        super().check_permissions(request)

    def visible(self) -> QuerySet[Endpoint]:
        rows = selectors.endpoints(self.user, self.channel)
        return rows.filter(authorization=self.authorization_id) if self._app_only else rows

    def endpoint(self, pk: int) -> Endpoint:
        return get_object_or_404(self.visible(), pk=pk)


class RemovableEndpoint(EndpointRoute):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Removes it, with its log and whatever was still to be sent to it."""
        endpoints.remove(self.endpoint(id))
        return Response(status=204)


class EndpointTest(EndpointRoute):
    @extend_schema(request=None, responses={202: serializers.Delivery})
    def post(self, request: Request, id: int) -> Response:
        """Sends a test message, once. The result appears among its deliveries."""
        endpoints.TESTS.require_left(self.user.pk)
        delivery = endpoints.send_test(self.endpoint(id))
        return Response(serializers.Delivery(delivery).data, status=202)


class Deliveries(EndpointRoute):
    @extend_schema(parameters=[CURSOR], responses=list_of(serializers.Delivery))
    def get(self, request: Request, id: int) -> Response:
        """What was sent to it in the last 14 days, newest first."""
        log = selectors.delivery_log(self.endpoint(id))
        return paginate(request, log, ["-pk"]).response(lambda row: serializers.Delivery(row).data)


class Webhooks(EndpointRoute):
    @extend_schema(parameters=[CURSOR], responses=list_of(serializers.Webhook))
    def get(self, request: Request) -> Response:
        """My webhooks, without their secrets. An app needs only `read` for its own."""
        page = paginate(request, self.visible(), ["pk"])
        return page.response(lambda row: serializers.Webhook(row).data)

    @extend_schema(request=serializers.Webhook, responses={201: serializers.WebhookWithSecret})
    def post(self, request: Request) -> Response:
        """Has my notifications posted to a public HTTPS address, signed with `secret`.

        An app needs only `read`, here and for all that it does with its own webhooks.
        """
        endpoints.ADDITIONS.require_left(self.user.pk)
        body = self.body(serializers.Webhook)
        webhook = endpoints.add_webhook(self.user, **body, authorization_id=self.authorization_id)
        return Response(serializers.WebhookWithSecret(webhook).data, status=201)


class Webhook(RemovableEndpoint):
    @extend_schema(responses=serializers.Webhook)
    def get(self, request: Request, id: int) -> Response:
        """One webhook, without its secret."""
        return Response(serializers.Webhook(self.endpoint(id)).data)

    @extend_schema(request=serializers.WebhookChanges, responses=serializers.Webhook)
    def patch(self, request: Request, id: int) -> Response:
        """Chooses the types of notification that it gets from now on."""
        webhook = self.endpoint(id)
        if changes := self.body(serializers.WebhookChanges, partial=True):
            endpoints.choose_types(webhook, **changes)
        return self.get(request, id)


class WebhookSecret(EndpointRoute):
    @extend_schema(request=None, responses=serializers.WebhookWithSecret)
    def post(self, request: Request, id: int) -> Response:
        """Shows the secret again."""
        return Response(serializers.WebhookWithSecret(self.endpoint(id)).data)


class PushKey(PublicRoute):
    @extend_schema(responses=serializers.PushKey)
    def get(self, request: Request) -> Response:
        """The key that a browser needs in order to subscribe."""
        return Response({"public_key": push.public_key()})


class Subscriptions(ManagedRoute):
    @extend_schema(parameters=[CURSOR], responses=list_of(serializers.PushDevice))
    def get(self, request: Request) -> Response:
        """The devices that get my pushes."""
        page = paginate(request, selectors.endpoints(self.user, Channel.PUSH), ["pk"])
        return page.response(lambda row: serializers.PushDevice(row).data)

    @extend_schema(request=serializers.Subscription, responses={201: serializers.PushDevice})
    def post(self, request: Request) -> Response:
        """Subscribes a device. Repeating it changes nothing."""
        endpoints.ADDITIONS.require_left(self.user.pk)
        body = self.body(serializers.Subscription)
        device = endpoints.subscribe(
            self.user, body["endpoint"], **body["keys"], authorization_id=self.authorization_id
        )
        if request.auth is SITE_COOKIE:
            endpoints.remember(request.session, device)
        elif isinstance(request.auth, Token):
            tokens.note_device(request.auth, device.pk)
        return Response(serializers.PushDevice(device).data, status=201)
