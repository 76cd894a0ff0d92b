"""A person's consent to an app: granting it, issuing its tokens, and revoking it."""

from collections.abc import Collection

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.auth import rates, tokens
from accounts.auth.authentication import recheck_sockets
from accounts.models import Scope, Token, User
from accounts.notifications import inbox
from accounts.oauth.models import App, Authorization, Code
from accounts.services.selectors import locked, require_same_password
from chinchon_site.core.refusals import Refused
from chinchon_site.core.transactions import write_transaction

MOST_AUTHORIZATIONS = 20
MOST_TOKENS_AN_APP = 20


def grant(user: User, app: App, scopes: Collection[str]) -> Authorization:
    """Call it in the transaction that stores the code."""
    rates.NEW_TOKENS.spend_by(user)
    own = locked(user).authorizations
    require_same_password(user)
    if settings.THROTTLE and own.exclude(app=app).count() >= MOST_AUTHORIZATIONS:
        detail = _("You already use %(count)d apps. Disconnect one in your account first.")
        raise Refused("forbidden", detail % {"count": MOST_AUTHORIZATIONS})
    authorization, _new = own.get_or_create(app=app)
    authorization.scopes = [
        scope for scope in Scope.values if scope in {*authorization.scopes, *scopes}
    ]
    authorization.save(update_fields=["scopes"])
    return authorization


def answer_device(user: User, code: Code, allow: bool) -> bool:
    """Allows or denies a device code. False if it already has a different answer."""
    with write_transaction():
        locked(user)
        codes = Code.objects.filter(pk=code.pk)
        if not codes.select_for_update().filter(authorization=None, denied=False).first():
            return (
                codes.filter(authorization__user=user) if allow else codes.filter(denied=True)
            ).exists()
        codes.update(
            authorization=grant(user, code.app, code.scopes) if allow else None, denied=not allow
        )
        return True


def redeem(code: Code, user: User, secret: str) -> bool:
    """Exchanges a code for a token. False if the code is used or the account is inactive."""
    with write_transaction():
        active = User.objects.locking().filter(pk=user.pk, is_active=True).first()
        codes = Code.objects.filter(pk=code.pk)
        if not (active and codes.filter(used=False).update(used=True)):
            return False
        token, _secret = tokens.create(
            user, code.app.name, code.scopes, authorization_id=code.authorization_id, secret=secret
        )
        codes.update(token=token)
        own = Token.objects.filter(authorization=code.authorization_id).order_by("-pk")
        if surplus := list(own.values_list("pk", flat=True)[MOST_TOKENS_AN_APP:]):
            own.filter(pk__in=surplus).delete()
            recheck_sockets(user.pk)
        return True


def revoke_token_of(code: Code) -> None:
    stored = Code.objects.filter(pk=code.pk).values("token")
    if token := Token.objects.filter(pk__in=stored).first():
        revoke_token(token)


def revoke_token(token: Token) -> None:
    """Revoking an app's last token revokes its authorization too."""
    with write_transaction():
        User.objects.locking().get(pk=token.user_id)
        authorization = Authorization.objects.filter(tokens=token).first()
        Token.objects.filter(pk=token.pk).delete()
        # An unused code means that the app is about to get a new token.
        unused = Code.objects.filter(
            authorization=authorization, used=False, expires_at__gt=timezone.now()
        )
        if authorization and not (authorization.tokens.exists() or unused.exists()):
            revoke(authorization)
        recheck_sockets(token.user_id)


def revoke(authorization: Authorization) -> None:
    """Deletes its tokens, codes and webhooks, and closes its sockets."""
    with write_transaction():
        User.objects.locking().get(pk=authorization.user_id)
        with inbox.locked(authorization.user_id):
            Authorization.objects.filter(pk=authorization.pk).delete()
        recheck_sockets(authorization.user_id)
