"""A form that arrives twice: by a reload, or by a double tap that no script stopped."""

from allauth.account.adapter import get_adapter
from django.contrib import auth
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

REMEMBERED_SECONDS = 24 * 3600


def page_key(request: HttpRequest) -> str:
    """Names the page that sent a form, since Django masks the CSRF token afresh on each."""
    return request.POST.get("csrfmiddlewaretoken", "")


def sent_before(request: HttpRequest) -> bool:
    """Ask once a request. The form holds its `page_key`, so another page's is not the same."""
    if "csrfmiddlewaretoken" not in request.POST:
        return False
    form = salted_hmac("sent form", request.path + request.POST.urlencode(), algorithm="sha256")
    return not cache.add(f"sent:{form.hexdigest()}", True, REMEMBERED_SECONDS)


def sign_in_again(request: HttpRequest, username: str, password: str) -> bool:
    """The first form's answer held the new session, and the browser dropped it for the second's."""
    user = auth.authenticate(request, username=username, password=password)
    if user:
        get_adapter(request).login(request, user)
    return user is not None
