"""The endpoints that apps call. They take forms and give OAuth's errors, unlike our API."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Scope
from accounts.oauth.server import (
    AUTH_METHODS,
    CHALLENGE_METHODS,
    CodeGrant,
    DeviceAuthorization,
    DeviceGrant,
    Revocation,
    server,
)
from chinchon_site.core.rates import Rate, client_address
from chinchon_site.core.refusals import Throttled

CALLS = Rate("oauth-calls", 1200, 60)
DEVICE_CODES = Rate("device-codes", 300, 600)


def _endpoint(rate: Rate, name: str = "") -> Callable[[HttpRequest], HttpResponse]:
    """A view for the Authlib endpoint of that name, or else for the token endpoint."""

    @csrf_exempt  # No cookie is read.
    @require_POST
    def view(request: HttpRequest) -> HttpResponse:
        try:
            rate.spend(client_address(request))
        except Throttled as refusal:
            return JsonResponse({"error": "slow_down"}, status=429, headers=refusal.headers)
        if name:
            return server.create_endpoint_response(name, request)
        return server.create_token_response(request)

    return view


token = _endpoint(CALLS)
revocation = _endpoint(CALLS, Revocation.ENDPOINT_NAME)
device_authorization = _endpoint(DEVICE_CODES, DeviceAuthorization.ENDPOINT_NAME)


@require_safe
def metadata(request: HttpRequest) -> HttpResponse:
    """RFC 8414."""
    site = request.build_absolute_uri("/").removesuffix("/")
    document = {
        "issuer": site,
        "authorization_endpoint": site + reverse("oauth-authorize"),
        "token_endpoint": site + reverse("oauth-token"),
        "device_authorization_endpoint": site + reverse("oauth-device-authorization"),
        "revocation_endpoint": site + reverse("oauth-revocation"),
        "service_documentation": site + reverse("api-reference"),
        "scopes_supported": Scope.values,
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": [CodeGrant.GRANT_TYPE, DeviceGrant.GRANT_TYPE],
        "code_challenge_methods_supported": CHALLENGE_METHODS,
        "token_endpoint_auth_methods_supported": AUTH_METHODS,
        "revocation_endpoint_auth_methods_supported": AUTH_METHODS,
    }
    return JsonResponse(document, headers={"Access-Control-Allow-Origin": "*"})
