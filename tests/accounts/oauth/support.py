"""An app and the people who sign in to it, in this process or on a real server."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from django.test import Client

from tests.support.accounts import browser_of
from tests.support.callers import Caller, ok, person

BACK = "https://app.example/back"
DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code"
# RFC 7636, appendix B.
VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"
CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"


def register(owner, **details):
    usual = {"name": "Bot familiar", "redirect_uris": [BACK], "device_flow": True}
    return ok(owner.post("me/apps/", usual | details), 201)


def sent_back(response):
    assert response.status_code == 303, response.content
    return dict(parse_qsl(urlsplit(response["Location"]).query))


def error_of(response):
    assert response.status_code in (400, 401, 429), response.content
    return response.json()["error"]


class LocalApp:
    def __init__(self, **details):
        self.owner = person()
        made = register(self.owner, **details)
        self.id, self.client_id = made["id"], made["client_id"]

    def link(self, **changes):
        query = {
            "response_type": "code",
            "client_id": self.client_id,
            "redirect_uri": BACK,
            "scope": "read play",
            "state": "a b&c",
            "code_challenge": CHALLENGE,
            "code_challenge_method": "S256",
        }
        return f"/oauth/authorize/?{urlencode(_given(query | changes))}"

    def open(self, player, answer=None, **changes):
        browser, link = browser_of(player and player.user), self.link(**changes)
        if answer:
            return browser.post(link, {answer: ""}, secure=True)
        return browser.get(link, secure=True)

    def code(self, player, **changes):
        return sent_back(self.open(player, "allow", **changes))["code"]

    def call(self, endpoint, **form):
        form = _given({"client_id": self.client_id, **form})
        return Client().post(f"/api/oauth/{endpoint}/", form, secure=True)

    def exchange(self, code, **changes):
        form = {"grant_type": "authorization_code", "redirect_uri": BACK, "code_verifier": VERIFIER}
        return self.call("token", code=code, **form | changes)

    def poll(self, started):
        return self.call("token", grant_type=DEVICE_GRANT, device_code=started["device_code"])

    def sign_in(self, player, scope="read play"):
        return Caller(ok(self.exchange(self.code(player, scope=scope)))["access_token"])


def _given(fields):
    return {name: value for name, value in fields.items() if value is not None}
