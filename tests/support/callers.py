"""Callers of the API, alike whether the site runs in this process or as a real server."""

import itertools
import json
from functools import cache

import httpx
from django.http import HttpResponse
from django.test import Client
from django.urls import reverse

from accounts.auth import tokens
from accounts.models import User
from tests.support.server import LOOPBACK

PASSWORD = "siete de oros 7"
_numbers = itertools.count(1)


@cache
def _handler():
    """Shared, since each would load the middleware again."""
    return Client().handler


def unique_name(stem="ana"):
    return f"{stem}{next(_numbers):05}"


class Caller:
    """Paths are relative to /api/v1/. Answers have `status_code`, `headers` and `json()`."""

    def __init__(self, token=None, username=None, server=None, user=None):
        self.token, self.username, self.server, self.user = token, username, server, user
        self.http = server and httpx.Client(base_url=server.url, timeout=60, **LOOPBACK)

    def request(self, method, path, body=None, headers=None):
        headers = {"Accept-Language": "en", **(headers or {})}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        if not isinstance(body, bytes):
            body = b"" if body is None else json.dumps(body).encode()
        url = path if "://" in path else f"/api/v1/{path}"
        if self.http:
            headers["Content-Type"] = "application/json"
            return self.http.request(method, url, content=body, headers=headers)
        client = Client()
        client.handler = _handler()
        return whole(client.generic(method, url, body, "application/json", headers=headers))

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.request("POST", path, body, **options)

    def put(self, path, body=None, **options):
        return self.request("PUT", path, body, **options)

    def patch(self, path, body=None, **options):
        return self.request("PATCH", path, body, **options)

    def delete(self, path, body=None, **options):
        return self.request("DELETE", path, body, **options)

    def site_cookie(self):
        """Signs in on a real server as a browser would, and returns the Cookie header."""
        with httpx.Client(base_url=self.server.url, timeout=60, **LOOPBACK) as browser:
            token = browser.get(reverse("account_login")).cookies["csrftoken"]
            form = {"login": self.username, "password": PASSWORD, "csrfmiddlewaretoken": token}
            session = browser.post(reverse("account_login"), data=form).cookies["sessionid"]
        return f"sessionid={session}"

    def read_all(self, path):
        """Every row of a list, through all its pages."""
        rows = []
        while path:
            page = ok(self.get(path))
            rows += page["results"]
            path = page["next"]
        return rows


def whole(response):
    """A streamed answer of the test client, read to its end."""
    if not response.streaming:
        return response
    read = HttpResponse(response.getvalue(), status=response.status_code, headers=response.headers)
    read.json = lambda: json.loads(read.content)
    return read


def person(username=None, **fields):
    """A new account in this process's database."""
    user = User.objects.create_user(username or unique_name(), password=PASSWORD, **fields)
    return Caller(tokens.issue(user), user.username, user=user)


def sign_up(server, username=None, **fields):
    """A new account on a real server."""
    body = {"username": username or unique_name(), "password": PASSWORD, **fields}
    account = ok(Caller(server=server).post("accounts/", body), 201)
    return Caller(account["token"], account["username"], server)


def ok(response, status=200):
    assert response.status_code == status, response.content
    return response.json() if response.content else None


def refusal(response):
    """The status and code of a problem document."""
    assert response.headers["Content-Type"] == "application/problem+json", response.content
    problem = response.json()
    assert problem["status"] == response.status_code
    assert problem["detail"]
    return response.status_code, problem["code"]
