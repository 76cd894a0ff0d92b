from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from accounts.models import Scope

POWERS = {
    Scope.READ.value: _(
        "See your games, your cards, your friends and clubs, and your notifications."
    ),
    Scope.PLAY.value: _(
        "Play as you: open games, move, resign, chat, follow or block people, and join or run "
        "clubs and tournaments."
    ),
    Scope.MANAGE.value: _(
        "Manage your account: see its e-mail address, change its settings and tokens, download its "
        "data and, with your password, delete it."
    ),
}


def powers(scopes: Iterable[str]) -> list[tuple[str, str]]:
    return [(scope, str(POWERS[scope])) for scope in scopes]
