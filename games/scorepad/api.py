"""The score pad's API. In a path, `code` is a pad's key, or its id for reading only."""

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import PublicRoute
from accounts.models import Scope
from chinchon_site.core.idempotency import HEADER, key_of, parameter
from chinchon_site.core.refusals import Invalid
from games.scorepad import pads
from games.scorepad.entries import Entry
from games.scorepad.selectors import describe_line, describe_pad
from games.scorepad.serializers import PadLine, PadPreview, PadSetup, PadWrite, ScorePad

# A pad stores its idempotency keys unhashed and shows them, so their length is limited.
LONGEST_REQUEST_KEY = 255
REQUEST_KEY = parameter("A hand sent again with the same one is written once, however much later.")


class PadRoute(PublicRoute):
    rates = dict.fromkeys(["POST", "PUT", "DELETE"], pads.WRITING)

    def check_permissions(self, request: Request) -> None:
        """Reports a wrong code before any error in the body."""
        super().check_permissions(request)
        if request.method in self.rates:
            pads.find_to_write(self.kwargs["code"])


class Pads(PublicRoute):
    rates = {"POST": pads.OPENING}

    @extend_schema(request=PadSetup, responses={201: ScorePad})
    def post(self, request: Request) -> Response:
        """Starts a pad. Keep its `key` to write on it, and share its `id` to let others watch."""
        return Response(describe_pad(pads.create(**self.body(PadSetup))), 201)


class OnePad(PadRoute):
    @extend_schema(responses=ScorePad)
    def get(self, request: Request, code: str) -> Response:
        """The pad, by key or id. `/ws/v1/scorepads/{code}/?after=VERSION` says when it changes."""
        return Response(describe_pad(code))

    @extend_schema(request=PadSetup, responses=ScorePad)
    def put(self, request: Request, code: str) -> Response:
        """Sets the names, the rules and the first dealer. Hands keep the points that they have."""
        pads.set_up(code, **self.body(PadSetup))
        return Response(describe_pad(code))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, code: str) -> Response:
        """Erases the pad for everyone."""
        pads.delete(code)
        return Response(status=204)


class Hands(PadRoute):
    @extend_schema(request=PadWrite, parameters=[REQUEST_KEY], responses={201: ScorePad})
    def post(self, request: Request, code: str) -> Response:
        """Writes down the next hand."""
        request_key = key_of(request)
        if len(request_key) > LONGEST_REQUEST_KEY or not request_key.isprintable():
            fault = _("Use up to %(most)d printable characters.") % {"most": LONGEST_REQUEST_KEY}
            raise Invalid({HEADER: [fault]})
        body = self.body(PadWrite)
        version = body.pop("version", None)
        pads.add_hand(code, Entry(**body), version, request_key)
        return Response(describe_pad(code), 201)


class OneHand(PadRoute):
    @extend_schema(request=PadWrite, responses=ScorePad)
    def put(self, request: Request, code: str, id: int) -> Response:
        """Corrects a hand. Later hands are kept, and counted again."""
        get_object_or_404(pads.find(code).hands, pk=id, removed=False)  # A 404 comes before a 400.
        body = self.body(PadWrite)
        version = body.pop("version", None)
        pads.correct_hand(code, id, Entry(**body), version)
        return Response(describe_pad(code))

    @extend_schema(responses={200: ScorePad})
    def delete(self, request: Request, code: str, id: int) -> Response:
        """Takes a hand off the pad. Later hands move up."""
        pads.set_removed(code, id, removed=True)
        return Response(describe_pad(code))


class Restore(PadRoute):
    @extend_schema(request=None, responses=ScorePad)
    def post(self, request: Request, code: str, id: int) -> Response:
        """Puts a removed hand back where it was."""
        pads.set_removed(code, id, removed=False)
        return Response(describe_pad(code))


class Previews(PadRoute):
    scope = Scope.READ

    @extend_schema(request=PadPreview, responses=PadLine)
    def post(self, request: Request, code: str) -> Response:
        """What a hand would score, without writing it down."""
        body = self.body(PadPreview)
        replaces = body.pop("replaces", None)
        return Response(describe_line(pads.preview(pads.find(code), Entry(**body), replaces)))
