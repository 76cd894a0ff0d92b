"""The routes of the league. A group is read and left by the routes of tournaments."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import Route
from chinchon_site.core.serializers import Serializer
from games.league import entering, selectors
from games.models import Status
from games.tournaments.entering import ENTRIES


class LeagueGroup(Serializer):
    tournament = serializers.CharField(source="tournament.id", help_text="Its id.")
    status = serializers.ChoiceField(Status.values, source="tournament.status")
    entrants = serializers.IntegerField()
    rank = serializers.IntegerField()
    points = serializers.FloatField()
    withdrawn = serializers.BooleanField()
    playing = serializers.BooleanField(help_text="While I have games left, I cannot join again.")


class LeagueMembership(Serializer):
    waiting = serializers.BooleanField(help_text="I am on the list for the draw at `draw_at`.")
    draw_at = serializers.DateTimeField(help_text="In the past while my draw is under way.")
    postponed = serializers.BooleanField(help_text="An earlier draw had no group for me.")
    group = LeagueGroup(allow_null=True, help_text="My latest, even if it is over.")


class LeagueRoute(Route):
    rates = {"POST": ENTRIES}

    def answer(self) -> Response:
        return Response(LeagueMembership(selectors.membership(self.user)).data)


class MyLeague(LeagueRoute):
    @extend_schema(responses=LeagueMembership)
    def get(self, request: Request) -> Response:
        """My group in the site's league, and when the next groups are drawn."""
        return self.answer()


class JoinLeague(LeagueRoute):
    @extend_schema(request=None, responses=LeagueMembership)
    def post(self, request: Request) -> Response:
        """Puts me on the list for next Monday's draw. Safe to repeat."""
        entering.join(self.user)
        return self.answer()


class LeaveLeague(LeagueRoute):
    @extend_schema(request=None, responses=LeagueMembership)
    def post(self, request: Request) -> Response:
        """Takes me off the list. A group that has started is left as any tournament is."""
        entering.leave(self.user)
        return self.answer()
