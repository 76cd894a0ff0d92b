"""Opening an account."""

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.utils.translation import gettext as _

from accounts.base.refusals import Invalid
from accounts.base.transactions import write_transaction
from accounts.models import User
from accounts.names import clean_name, validate_name


def sign_up(username: str, password: str, email: str = "") -> User:
    try:
        validate_name(username)
    except ValidationError as error:
        raise Invalid({"username": error.messages}) from None
    try:
        validate_password(password)
    except ValidationError as error:
        raise Invalid({"password": error.messages}) from None
    user = User(username=clean_name(username), email=email)
    user.set_password(password)
    try:
        with write_transaction():
            user.save()
    except IntegrityError:
        raise Invalid({"username": [_("That name is taken. Try another.")]}) from None
    return user
