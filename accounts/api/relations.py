"""Following, blocking and reporting."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import serializers
from accounts.api.base import Route
from accounts.auth import rates
from accounts.services import relations
from accounts.services.selectors import player_named
from chinchon_site.core.paging import CURSOR, list_of, paginate

no_content = extend_schema(request=None, responses={204: None})
player_list = extend_schema(parameters=[CURSOR], responses=list_of(serializers.RelatedPlayer))


class Follow(Route):
    @no_content
    def put(self, request: Request, username: str) -> Response:
        """Follows a player."""
        rates.RELATIONS.require_left(self.user.pk)
        relations.follow(self.user, player_named(username))
        return Response(status=204)

    @no_content
    def delete(self, request: Request, username: str) -> Response:
        """Stops following a player."""
        relations.unfollow(self.user, player_named(username))
        return Response(status=204)


class Block(Route):
    @no_content
    def put(self, request: Request, username: str) -> Response:
        """Blocks a player: they cannot join, challenge, follow or write to you."""
        rates.RELATIONS.require_left(self.user.pk)
        relations.block(self.user, player_named(username))
        return Response(status=204)

    @no_content
    def delete(self, request: Request, username: str) -> Response:
        """Lifts a block."""
        relations.unblock(self.user, player_named(username))
        return Response(status=204)


class Report(Route):
    @extend_schema(request=serializers.NewReport, responses={201: serializers.FiledReport})
    def post(self, request: Request, username: str) -> Response:
        """Reports a player to the moderators."""
        rates.REPORTS.require_left(self.user.pk)
        report = relations.report(
            self.user, player_named(username), **self.body(serializers.NewReport)
        )
        return Response(serializers.FiledReport(report).data, 201)


class Following(Route):
    @player_list
    def get(self, request: Request) -> Response:
        """Whom you follow, latest first."""
        page = paginate(request, self.user.follows_made.select_related("target"), ["-id"])
        return page.response(lambda row: serializers.RelatedPlayer(row).data)


class Blocked(Route):
    @player_list
    def get(self, request: Request) -> Response:
        """Whom you block, latest first."""
        page = paginate(request, self.user.blocks_made.select_related("target"), ["-id"])
        return page.response(lambda row: serializers.RelatedPlayer(row).data)
