"""Reads environment variables, and stops with a plain message at one that is wrong."""

import os
from urllib.parse import SplitResult, urlsplit


def number(name: str, default: int) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not text.isdecimal():
        raise SystemExit(f"{name} must be a whole number, 0 or more, not {text!r}.")
    return int(text)


def url(name: str, *schemes: str) -> str:
    text = os.environ.get(name, "").strip()
    # The messages do not repeat the value, which may hold a password.
    if text and _parts(name, text).scheme not in schemes:
        raise SystemExit(f"{name} must start with {' or '.join(f'{s}://' for s in schemes)}")
    return text


def site_address(name: str) -> str:
    text = url(name, "https", "http").rstrip("/").lower()
    parts = _parts(name, text)
    if text and (not parts.hostname or text != f"{parts.scheme}://{parts.netloc}"):
        raise SystemExit(f"{name} must be an address with no path, like https://chinchon.example")
    return text


def redis_number(address: str) -> str:
    return urlsplit(address).path.strip("/") or "0"


def _parts(name: str, text: str) -> SplitResult:
    try:
        parts = urlsplit(text)
        _ = parts.port
    except ValueError:
        raise SystemExit(f"{name} is not a URL. Percent-encode any password in it.") from None
    return parts
