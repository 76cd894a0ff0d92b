"""Guests: accounts with a made-up name and no password, for playing before signing up."""

import secrets
from contextlib import suppress
from datetime import timedelta
from itertools import count

from django.contrib import auth
from django.db import IntegrityError
from django.http import HttpRequest
from django.utils import timezone

from accounts.auth import neighbours, rates
from accounts.models import User
from accounts.services import closing, comfort, preferences, relations
from accounts.services.signals import (
    adoption_considered,
    guest_adopted,
    pre_guest_adopted,
    pruning_considered,
)
from chinchon_site.core.rates import client_address
from chinchon_site.core.transactions import write_transaction

# As long as a session lasts.
KEPT_UNSEEN = timedelta(days=365)

ANIMALS = "Lince Zorro Garza Nutria Ardilla Erizo Liebre Lobo Tejón Búho Delfín Gaviota"
# These adjectives have one form for both genders, so they fit any animal.
TRAITS = "Alegre Audaz Veloz Feliz Sagaz Tenaz Amable Noble Genial Leal Sutil Jovial"
MOST_DIGITS = 7


def sign_in_as_guest(request: HttpRequest) -> User:
    """The signed-in user, or else a new guest. `nickname` comes from accounts/guest_name.html."""
    nickname = preferences.nickname_from(request.POST.get("nickname", ""))
    if request.user.is_authenticated:
        if nickname and request.user.is_guest:
            preferences.update(request.user, nickname=nickname)
        return request.user
    guest = create_guest(request, nickname)
    auth.login(request, guest)
    return guest


def create_guest(request: HttpRequest, nickname: str = "") -> User:
    rates.GUESTS.spend(client_address(request))
    guest = User(is_guest=True, nickname=nickname, **preferences.guessed_from(request))
    guest.address_key = neighbours.guest_key(request)
    guest.set_unusable_password()
    digits = count(2)
    while guest.pk is None:
        number = secrets.randbelow(10 ** min(next(digits), MOST_DIGITS))
        animal, trait = secrets.choice(ANIMALS.split()), secrets.choice(TRAITS.split())
        guest.username = f"{animal}{trait}{number}"
        with suppress(IntegrityError), write_transaction():
            guest.save()
    return guest


def are_rivals(guest: User, user: User) -> bool:
    """Whether `adopt` would resign a game, since both have a seat in it."""
    return any(answer for _, answer in adoption_considered.send(User, guest=guest, user=user))


def adopt(guest: User, user: User) -> list[str]:
    """Hands what a guest has to the account that they have signed in to, and closes the guest.

    Returns messages for the person about anything that could not be kept.
    """
    answers = []
    with write_transaction():
        both = User.objects.locking().filter(pk__in=[guest.pk, user.pk], closed_at=None)
        if {(row.pk, row.is_guest) for row in both} == {(guest.pk, True), (user.pk, False)}:
            pre_guest_adopted.send(User, guest=guest, user=user)
            answers = guest_adopted.send(User, guest=guest, user=user)
            relations.hand_over(guest, user)
            comfort.hand_over(guest, user)
            closing.close_account(guest)
    return [sentence for _, sentences in answers for sentence in sentences or ()]


def close_if_forgotten(guest_id: int) -> None:
    with write_transaction():
        unseen = User.objects.locking().filter(last_seen_at__lte=timezone.now() - KEPT_UNSEEN)
        if (guest := unseen.filter(pk=guest_id, is_guest=True).first()) is None:
            return
        if any(answer for _, answer in pruning_considered.send(User, guest=guest)):
            guest.last_seen_at = timezone.now()
            guest.save(update_fields=["last_seen_at"])
        else:
            closing.close_account(guest)
