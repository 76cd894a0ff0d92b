"""A person's e-mail address: one at most, and of no use until it is verified."""

from allauth.account.models import EmailAddress

from accounts.models import User


def verified_address(user: User) -> str | None:
    addresses = EmailAddress.objects.filter(user=user, verified=True)
    address: str | None = addresses.values_list("email", flat=True).first()
    return address
