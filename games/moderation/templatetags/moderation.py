from django import template
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest

from accounts.models import User

register = template.Library()


@register.filter
def suspended_account(request: HttpRequest) -> User | None:
    """The account that was signed in here until it was suspended. A guest has no other way back."""
    if not hasattr(request, "user") or request.user.is_authenticated:
        return None
    if SESSION_KEY not in request.session:
        return None
    user = User.objects.filter(pk=request.session[SESSION_KEY], closed_at=None).first()
    is_theirs = user and user.get_session_auth_hash() == request.session.get(HASH_SESSION_KEY)
    return user if is_theirs else None
