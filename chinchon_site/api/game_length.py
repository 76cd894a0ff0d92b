"""The table form's estimate as a route. It is here because games' API and pages stay apart."""

from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.base.api import Route, Shape
from accounts.models import Scope
from games.api.requests import NewGame
from games.lobby import Terms
from games.pages.length import likely_length, likely_turns


class LikelyLength(Shape):
    turns = serializers.IntegerField(help_text="Of all the players together.")
    headline = serializers.CharField(help_text="The time, in the caller's language.")
    detail = serializers.CharField()


class GameLength(Route):
    permission_classes = [AllowAny]
    scope = Scope.READ

    @extend_schema(request=NewGame, responses=LikelyLength)
    def post(self, request: Request) -> Response:
        """How long a game on these terms is likely to last. It opens no table."""
        body = self.body(NewGame)
        del body["nonce"]
        terms = Terms(**body)
        terms.check()
        turns = round(likely_turns(terms.rules, terms.seats))
        return Response({"turns": turns, **asdict(likely_length(terms))})
