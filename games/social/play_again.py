"""Inviting one person to a game of two, on the terms of the last game with them."""

from dataclasses import replace

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from chinchon_site.core.refusals import Refused
from chinchon_site.core.transactions import write_transaction
from games.engine.rules import PRESETS
from games.house_rules.forms import regional_rules
from games.lobby.friends import seats_shared_with
from games.lobby.seating import may_be_rated
from games.lobby.terms import Terms
from games.models import USUAL_AT_ONCE, Reservation, Status
from games.play.tables import Table
from games.social import challenges, offers
from games.social.matchmaking import DOUBLE_PRESS


def ask(user: User, friend: User, nonce: str = "") -> Table:
    """If either has invited the other already, gives that table and changes nothing."""
    if user == friend:
        raise Refused("own_account")
    terms = _last_terms(user, friend)
    between = Reservation.objects.filter(Q(host=user, user=friend) | Q(host=friend, user=user))
    just_begun = Q(game__status=Status.PLAYING, game__started_at__gt=timezone.now() - DOUBLE_PRESS)
    with write_transaction():
        offers.lock_company(user, [friend])
        if standing := between.filter(Q(answer="", game__status=Status.OPEN) | just_begun).last():
            return Table.load(standing.game_id)
        return challenges.challenge(user, friend, terms, nonce)


def _last_terms(user: User, friend: User) -> Terms:
    seat = seats_shared_with(user).filter(user=friend).order_by("pk").last()
    if seat is None:
        return Terms(rules=regional_rules(), private=True, at_once=USUAL_AT_ONCE)
    last = Table.load(seat.game_id)
    terms = Terms.of(last)
    # A larger table's preset had a second deck, which two players do not need.
    rules = PRESETS.get(last.game.preset, terms.rules)
    terms = replace(terms, seats=2, bots=(), title="", rules=rules)
    rated = terms.rated and terms.can_be_rated and may_be_rated(user.pk, friend.pk)
    return replace(terms, rated=rated)
