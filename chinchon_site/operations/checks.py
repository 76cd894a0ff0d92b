"""What `check --deploy` adds to Django's own checks. Web processes and workers insist on mail."""

from typing import Any

from django.conf import settings
from django.core import checks
from django.core.management import CommandError

NO_MAIL_SERVER = (
    "EMAIL_URL is not set, so this https site would write password resets and reminders to disk. "
    "Set it to your mail server, as in smtp+tls://user:password@mail.example:587, or to off."
)


@checks.register(deploy=True)
def check_mail(**options: Any) -> list[checks.Error]:
    lacks_mail = settings.HTTPS and settings.MAIL_DIR
    return [checks.Error(NO_MAIL_SERVER, id="chinchon.E001")] if lacks_mail else []


@checks.register("operator", deploy=True)
def check_operator(**options: Any) -> list[checks.Warning]:
    return [
        checks.Warning(
            f"CHINCHON_OPERATOR_{detail.upper()} is not set.",
            hint="The privacy, terms and contact pages say who runs the site.",
            id="chinchon.W001",
        )
        for detail, value in settings.OPERATOR.items()
        if not value
    ]


def require_mail_server() -> None:
    if check_mail():
        raise CommandError(NO_MAIL_SERVER)
