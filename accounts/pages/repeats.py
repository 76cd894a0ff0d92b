"""A form that arrives twice: by a reload, or by a double tap that no script stopped."""

from allauth.account.adapter import get_adapter
from django.contrib import auth
from django.http import HttpRequest

from accounts.services.idempotency import find_repeat
from chinchon_site.core.transactions import write_transaction


def page_key(request: HttpRequest) -> str:
    """Identifies the page that sent a form: Django masks the CSRF token anew on every page."""
    return request.POST.get("csrfmiddlewaretoken", "")


def sent_before(request: HttpRequest) -> bool:
    """Whether this very page has sent these values already. Ask only once a request."""
    if not page_key(request):
        return False
    # The key belongs to no account, because the first request may have signed someone in.
    with write_transaction():
        return find_repeat("", request.path + request.POST.urlencode()) is not None


def sign_in_again(request: HttpRequest, username: str, password: str) -> bool:
    """The browser discarded the first answer, with its session cookie, when it sent the repeat."""
    user = auth.authenticate(request, username=username, password=password)
    if user:
        get_adapter(request).login(request, user)
    return user is not None
