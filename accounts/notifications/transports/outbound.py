"""Posts to URLs that users gave, without letting them reach private networks (SSRF).

A name is resolved once, and the socket connects to the very addresses that were checked. Nothing
here reads a proxy from the environment, follows a redirect or reads the body of an answer.
"""

import http.client
import ipaddress
import re
import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import Any
from urllib.parse import quote, urlsplit

from django.conf import settings
from django.utils.http import parse_http_date_safe
from django.utils.translation import gettext as _

from accounts.notifications.models import Failure
from accounts.notifications.transports.message import Outcome, in_background

TIMEOUT_SECONDS = 15.0
LONGEST_RETRY_AFTER = 3600
DEFAULT_PORTS = {"http": 80, "https": 443}
HOST_NAME = re.compile(r"[a-z0-9_.:-]+")
GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")
# Special ranges that some Python versions call global. Teredo and 6to4 can wrap a private address.
SPECIAL = [
    ipaddress.ip_network(network)
    for network in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16")
]

Candidate = tuple[Any, ...]


class BadAddress(ValueError):
    """Its text tells the user why."""


@dataclass(frozen=True)
class Address:
    scheme: str
    host: str
    port: int
    target: str

    @property
    def origin(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == DEFAULT_PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{host}{port}"

    @property
    def is_allowed_by_operator(self) -> bool:
        """An entry is an origin, `host:port` or a host, which then may use any port."""
        for entry in settings.ALLOWED_HOOKS:
            named = urlsplit(entry if "://" in entry else f"//{entry}")
            port = named.port or DEFAULT_PORTS.get(named.scheme, self.port)
            wanted = (named.scheme or self.scheme, named.hostname, port)
            if wanted == (self.scheme, self.host, self.port):
                return True
        return False


def is_public(ip: str) -> bool:
    address = ipaddress.ip_address(ip)
    if address.version == 6 and address not in GLOBAL_UNICAST:
        return False
    special = any(address in network for network in SPECIAL)
    return address.is_global and not address.is_multicast and not special


def check(url: str) -> Address:
    """Checks the URL itself. The addresses that its host resolves to are checked in `post`."""
    address = _parse(url)
    if address.is_allowed_by_operator:
        return address
    if address.scheme != "https":
        raise BadAddress(_("The address must start with https://."))
    try:
        public = is_public(address.host)
    except ValueError:
        # A last label that is a number is an IP address in disguise, such as 127.1.
        name, _dot, last = address.host.rstrip(".").rpartition(".")
        public = bool(name) and last[:1].isalpha() and last not in ("localhost", "local")
    if not public:
        raise BadAddress(_("The address must be on the public internet."))
    return address


def post(url: str, body: bytes, headers: Mapping[str, str]) -> Outcome:
    """Takes TIMEOUT_SECONDS at most, all steps together."""
    end = time.monotonic() + TIMEOUT_SECONDS
    try:
        address = check(url)
        candidates = _resolve(address)
        if not (address.is_allowed_by_operator or all(is_public(c[4][0]) for c in candidates)):
            return Outcome(Failure.NOT_PUBLIC, final=True)
        with _connect(candidates, end) as link, _shut_down_at(link, end):
            status, retry_after = _exchange(link, address, body, headers)
    except BadAddress:
        return Outcome(Failure.NOT_PUBLIC, final=True)
    except (OSError, http.client.HTTPException) as error:
        if isinstance(error, TimeoutError) or time.monotonic() >= end:
            return Outcome(Failure.TIMEOUT)
        return Outcome(Failure.TLS if isinstance(error, ssl.SSLError) else Failure.UNREACHABLE)
    if 200 <= status < 300:
        return Outcome(status=status)
    failure = Failure.REDIRECT if 300 <= status < 400 else Failure.REJECTED
    return Outcome(failure, status, retry_after=_retry_after_seconds(retry_after))


def _retry_after_seconds(retry_after: str) -> float:
    """The header holds seconds or a date. Anything else counts as 0."""
    if retry_after.isdecimal():
        seconds = float(retry_after)
    else:
        seconds = (parse_http_date_safe(retry_after) or 0) - time.time()
    return min(max(0, seconds), LONGEST_RETRY_AFTER)


def _parse(url: str) -> Address:
    malformed = BadAddress(_("Give a whole address, such as https://example.com/hook."))
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        port = parts.port or DEFAULT_PORTS[parts.scheme]
    except (ValueError, KeyError):
        raise malformed from None
    if parts.scheme not in DEFAULT_PORTS or not HOST_NAME.fullmatch(host) or not url.isprintable():
        raise malformed
    if "@" in parts.netloc:
        raise BadAddress(_("The address cannot hold a user name or a password."))
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    return Address(parts.scheme, host, port, quote(target, safe="%/?:@!$&'()*+,;="))


def _resolve(address: Address) -> list[Candidate]:
    # getaddrinfo has no timeout, so it runs in a thread that can be abandoned.
    look_up = partial(socket.getaddrinfo, address.host, address.port, type=socket.SOCK_STREAM)
    return list(in_background(look_up).result(TIMEOUT_SECONDS))


def _connect(candidates: list[Candidate], end: float) -> socket.socket:
    failure = OSError()
    for index, (family, kind, protocol, _name, where) in enumerate(candidates):
        left = end - time.monotonic()
        if left <= 0:
            raise TimeoutError
        link = None
        try:
            link = socket.socket(family, kind, protocol)
            # An address that does not answer must leave time to try the next.
            link.settimeout(left if index == len(candidates) - 1 else left / 2)
            link.connect(where)
        except OSError as error:
            failure = error
            if link:
                link.close()
        else:
            link.settimeout(TIMEOUT_SECONDS)
            return link
    raise failure


@contextmanager
def _shut_down_at(link: socket.socket, end: float) -> Iterator[None]:
    """An overall deadline. A socket's timeout restarts at each byte, so a slow peer evades it."""
    with link.dup() as handle:  # A copy, because wrapping `link` in TLS detaches it.

        def cut() -> None:
            with suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(end - time.monotonic(), cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


def _exchange(
    link: socket.socket, address: Address, body: bytes, headers: Mapping[str, str]
) -> tuple[int, str]:
    if address.scheme == "https":
        link = tls_context().wrap_socket(link, server_hostname=address.host)
    client = http.client.HTTPConnection(address.host, address.port)
    client.sock = link
    own = {
        "Host": address.origin.partition("://")[2],
        "User-Agent": "Chinchon",
        "Connection": "close",
    }
    with link:
        client.request("POST", address.target, body, {**own, **headers})
        with client.getresponse() as response:
            return response.status, response.getheader("Retry-After", "").strip()


@cache
def tls_context() -> ssl.SSLContext:
    return ssl.create_default_context()
