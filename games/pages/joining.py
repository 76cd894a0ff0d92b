"""What every form that takes a seat shares. Each includes templates/games/joining.html."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.guests import sign_in_as_guest
from chinchon_site.core.refusals import Invalid
from games.bots.levels import LEVELS
from games.lobby.creation import NEW_TABLES

LONGEST_NONCE = 128


def player(request: HttpRequest) -> User:
    """Whoever is about to sit down. A visitor without an account becomes a guest."""
    NEW_TABLES.spend_for(request)
    return sign_in_as_guest(request)


def posted_nonce(request: HttpRequest) -> str:
    nonce = request.POST.get("nonce", "")
    if len(nonce) > LONGEST_NONCE or not nonce.isprintable():
        raise Invalid({"body": [_("The request could not be understood.")]})
    return nonce


def posted_level(request: HttpRequest, default: str = "") -> str:
    if (level := request.POST.get("level", default)) not in LEVELS:
        raise Invalid({"body": [_("There is no bot of that level.")]})
    return level
