"""Reads environment variables, and stops with a plain message at one that is wrong."""

import os
import re
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo

from environ import Env

NO_MAIL = "dummymail://"


def number(name: str, default: int) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not text.isdecimal():
        raise SystemExit(f"{name} must be a whole number, 0 or more, not {text!r}.")
    return int(text)


def switch(name: str, *, default: bool) -> bool:
    text = os.environ.get(name, "").strip().lower()
    if text not in ("", "on", "true", "yes", "1", "off", "false", "no", "0"):
        raise SystemExit(f"{name} must be on or off, not {text!r}.")
    return text in ("on", "true", "yes", "1") if text else default


def seconds(name: str, default: float, least: float = 0) -> float:
    text = os.environ.get(name, "").strip() or str(default)
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text) or float(text) < least:
        raise SystemExit(f"{name} must be a number of seconds, {least} or more, not {text!r}.")
    return float(text)


def line(name: str) -> str:
    return " ".join(os.environ.get(name, "").split())


def email_address(name: str) -> str:
    text = line(name)
    if text and not re.fullmatch(r"[\w.+'-]+@[\w.-]+", text):
        raise SystemExit(f"{name} must be an address like you@chinchon.example, not {text!r}.")
    return text


def time_zone(name: str, default: str) -> str:
    text = os.environ.get(name, "").strip() or default
    try:
        return ZoneInfo(text).key
    except (KeyError, ValueError, OSError):
        raise SystemExit(f"{name} must be a time zone like {default}, not {text!r}.") from None


def key(name: str) -> str:
    text = os.environ.get(name, "").strip()
    if text and not re.fullmatch(r"[A-Za-z0-9_+/-]{43}=?", text):
        raise SystemExit(f"{name} must be 32 bytes in base64url, which makes 43 characters.")
    return text


def hosts(name: str) -> list[str]:
    """Each is an origin, a host and port, or a host."""
    entries = os.environ.get(name, "").replace(",", " ").split()
    for entry in entries:
        _parts(name, entry if "://" in entry else f"//{entry}")
    return entries


def url(name: str, *schemes: str) -> str:
    text = os.environ.get(name, "").strip()
    # The messages do not repeat the value, which may hold a password.
    if text and _parts(name, text).scheme not in schemes:
        raise SystemExit(f"{name} must start with {' or '.join(f'{s}://' for s in schemes)}")
    return text


def mail_url(name: str) -> str:
    """In django-environ's terms."""
    if os.environ.get(name, "").strip().lower() == "off":
        return NO_MAIL
    text = url(name, *Env.EMAIL_SCHEMES)
    parts = urlsplit(text)
    if parts.scheme != "smtps":
        return parts.scheme + text[len(parts.scheme) :]  # In lower case.
    if parts.port in (25, 587):
        raise SystemExit(f"{name} must start with smtp+tls:// for port {parts.port}.")
    # smtps means TLS from the first byte, but django-environ would read it as STARTTLS.
    return parts._replace(scheme="smtp+ssl").geturl()


def site_address(name: str) -> str:
    text = url(name, "https", "http").rstrip("/").lower()
    parts = _parts(name, text)
    if text and (not parts.hostname or text != f"{parts.scheme}://{parts.netloc}"):
        raise SystemExit(f"{name} must be an address with no path, like https://chinchon.example")
    try:
        # Browsers send a name like chinchón.example in this form.
        return text and f"{parts.scheme}://{parts.netloc.encode('idna').decode()}"
    except UnicodeError:
        raise SystemExit(f"{name} does not hold a valid host name.") from None


def redis_url(name: str) -> str:
    text = url(name, "redis", "rediss")
    parts = urlsplit(text)
    if parts.scheme == "rediss" and "ssl_cert_reqs=" not in parts.query:
        # Unless the address says so, Celery takes any certificate.
        return f"{text}{'&' if parts.query else '?'}ssl_cert_reqs=required"
    return text


def redis_number(address: str) -> str:
    return urlsplit(address).path.strip("/") or "0"


def _parts(name: str, text: str) -> SplitResult:
    try:
        parts = urlsplit(text)
        _ = parts.port
    except ValueError:
        advice = "Check its port, and percent-encode any password in it."
        raise SystemExit(f"{name} is not a valid address. {advice}") from None
    return parts
