"""The ways in which a game says no."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from chinchon_site.core.refusals import Refused

_REFUSALS = {
    "not_a_player": (403, _("You are not playing at this table.")),
    "blocked": (403, _("You cannot play with someone who is at this table.")),
    "account_needed": (403, _("Guests cannot play rated games. Sign up first.")),
    "idempotency_mismatch": (422, _("That Idempotency-Key was used for a different request.")),
    "already_seated": (409, _("You already have a seat at this table.")),
    "table_full": (409, _("This table is full: the game has started.")),
    "seat_reserved": (409, _("That seat is kept for someone else.")),
    "game_not_playing": (409, _("This game is not being played.")),
    "game_not_finished": (409, _("This game has not finished yet.")),
    "orders_not_allowed": (409, _("This table does not allow “Play on for me”.")),
    "no_vacation_left": (409, _("You have no vacation days left this year.")),
    "stale_version": (409, _("The game has moved on since you last saw it. Look again.")),
    "not_your_turn": (409, _("It is not your turn.")),
    "wrong_phase": (409, _("A turn is one draw, and then one discard or a close.")),
    "card_not_in_hand": (422, _("That card is not in your hand.")),
    "too_early_to_close": (422, _("Nobody may close until everyone has played one turn.")),
    "cannot_throw_back": (422, _("At this table you cannot throw back the card you just took.")),
    "cannot_close": (422, _("You cannot close with those seven cards.")),
}


def refuse(code: str, detail: StrOrPromise = "") -> Refused:
    status, usual_detail = _REFUSALS[code]
    return Refused(status, code, detail or usual_detail)
