"""The caller's settings of the table."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import Route
from accounts.api.serializers import WordField
from accounts.services import comfort
from chinchon_site.core.serializers import Serializer


def _choice(name: str, help_text: str) -> WordField:
    return WordField(list(comfort.CHOICES[name][1]), help_text=help_text)


class Comfort(Serializer):
    card_size = _choice("card_size", "As far as the screen has room.")
    numerals = _choice("numerals", "`plain` cards show only their number and suit.")
    felt = _choice("felt", "The colour of the table.")
    back = _choice("back", "The colour of the cards' backs.")
    speed = _choice("speed", "How fast moves are shown. No clock depends on it.")
    one_row = serializers.BooleanField(help_text="Even on a narrow screen.")
    less_motion = serializers.BooleanField(help_text="Even if the device does not ask for it.")
    sound = serializers.BooleanField()


class OwnComfort(Route):
    @extend_schema(responses=Comfort)
    def get(self, request: Request) -> Response:
        """How you like the table to look, move and sound."""
        return Response(comfort.read(self.user))

    @extend_schema(request=Comfort, responses=Comfort)
    def patch(self, request: Request) -> Response:
        """Changes the settings that you name, and leaves the others."""
        comfort.change(self.user, **self.body(Comfort, partial=True))
        return self.get(request)
