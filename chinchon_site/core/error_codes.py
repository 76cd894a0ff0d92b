"""Every error code, in the order in which they are checked."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Code(NamedTuple):
    status: int
    # What a player reads, unless the refusal brings its own words.
    detail: StrOrPromise = ""
    # What the OpenAPI schema says, if that is not the detail.
    note: str = ""


CODES = {
    "upload_timeout": Code(408, _("The request took too long to arrive.")),
    "too_large": Code(
        413, note="The body is over the limit. With status 431, the address and headers are."
    ),
    "throttled": Code(429, note="A rate or a cap was reached. Wait `Retry-After` seconds."),
    "not_authenticated": Code(
        401, _("Sign in to do that."), note="The token is missing, wrong or revoked."
    ),
    "bad_credentials": Code(401, note="The name or the password is wrong."),
    "csrf_failed": Code(
        403,
        _("This page has expired. Reload it, with cookies allowed, and try again."),
        note="A call with the site's cookie lacks `X-CSRFToken`, or comes from another site.",
    ),
    "insufficient_scope": Code(403, note="The token lacks the scope."),
    "method_not_allowed": Code(405, _("This address does not take that method.")),
    "not_found": Code(
        404,
        _("There is nothing at this address."),
        note="It does not exist, it is private, or the invite is wrong.",
    ),
    "not_a_player": Code(403, _("You are not playing in this game.")),
    "not_challenged": Code(403, _("This game keeps no seat for you.")),
    "guest_account": Code(403, _("Create an account to do that.")),
    "account_suspended": Code(403, _("A moderator has suspended this account.")),
    "banned": Code(403, note="A moderator's ban from chat or from rated play. `detail` says why."),
    "watch_only": Code(403, _("This link is only for watching the score.")),
    "forbidden": Code(403, _("You are not allowed to do that.")),
    "invalid": Code(
        400,
        _("The request could not be understood."),
        note="The body or the query is wrong. `errors` names the fields.",
    ),
    "idempotency_mismatch": Code(422, _("That Idempotency-Key was used for a different request.")),
    "already_seated": Code(409, _("You already have a seat in this game.")),
    "table_full": Code(409, _("This game is full and has started.")),
    "game_not_playing": Code(409, _("This game is not being played.")),
    "seat_reserved": Code(409, _("That seat is kept for someone else.")),
    "cannot_start": Code(409, note="Only one seat is taken, or a rated table's time has not come."),
    "blocked": Code(403, _("You cannot play with someone who is in this game.")),
    "account_needed": Code(403, _("Guests cannot play rated games. Sign up first.")),
    "game_not_finished": Code(
        409,
        _("This game has not finished yet."),
        note="The game is not over, or no card was ever dealt.",
    ),
    "contest_open": Code(
        409,
        _("Others can still play these deals, so the cards stay hidden until the contest closes."),
        note="The game belongs to a contest that has not closed.",
    ),
    "contest_closed": Code(409, _("This contest has closed.")),
    "orders_not_allowed": Code(409, _("This game does not allow “Play on for me”.")),
    "hints_not_allowed": Code(
        409, _("Hints are only for unrated games in which all your opponents are bots.")
    ),
    "more_time_not_allowed": Code(
        409,
        _("More time can only be given in a friendly game between people, outside tournaments."),
        note="The game is rated or part of a competition, or the caller waits for no person.",
    ),
    "enough_time": Code(
        409,
        _("They have more than a whole turn left, or this turn has been lengthened three times."),
    ),
    "stale_version": Code(
        409,
        _("The game has moved on since you last saw it. Look again."),
        note="`version` or `hand_number` is no longer the current one.",
    ),
    "not_your_turn": Code(
        409, _("It is not your turn."), note="It is another seat's turn, or the caller is out."
    ),
    "wrong_phase": Code(409, _("A turn is one draw, and then one discard or a close.")),
    "already_challenged": Code(409, note="A challenge to that player is waiting."),
    "player_gone": Code(409, _("That player is no longer on the site.")),
    "no_vacation_left": Code(409, _("You have no vacation days left this year.")),
    "would_resign": Code(
        409,
        _("That guest is playing against this account, and signing in would resign the game."),
        note="Leave `guest_token` out, or allow it with `resign`.",
    ),
    "not_a_guest": Code(409, _("You already have an account.")),
    "nothing_to_verify": Code(409, _("No address is waiting to be confirmed.")),
    "mail_off": Code(409, _("This site sends no mail.")),
    "too_many_saved_rules": Code(409, note="The caller has as many saved rules as are allowed."),
    "hand_incomplete": Code(409, note="An earlier hand on the pad lacks someone's points."),
    "club_full": Code(409, note="The club has as many members as are allowed."),
    "tournament_over": Code(409, _("This tournament is over.")),
    "tournament_started": Code(409, _("This tournament has already started.")),
    "tournament_full": Code(409, note="It would have more entrants than its format allows."),
    "too_few_entrants": Code(409, _("A tournament needs two players to start.")),
    "too_late_to_correct": Code(
        409, _("Later tables depend on this result, so who went on can no longer change.")
    ),
    "pad_full": Code(409, _("This pad is full. Start a new one.")),
    "card_not_in_hand": Code(422, _("That card is not in your hand.")),
    "too_early_to_close": Code(422, _("Nobody may close until everyone has played one turn.")),
    "cannot_throw_back": Code(422, _("In this game you cannot throw back the card you just took.")),
    "cannot_close": Code(422, _("You cannot close with those seven cards.")),
    "own_account": Code(422, _("That is your own account.")),
    "server_error": Code(
        500,
        _("Something failed on our side. Try again in a moment."),
        note="Our fault. Repeat the call with the same `Idempotency-Key`.",
    ),
    "unavailable": Code(
        503,
        _("Something failed on our side. Try again in a moment."),
        note="The database is away, or the site busy. Repeat it after `Retry-After` seconds.",
    ),
}
