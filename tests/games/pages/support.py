"""Visitors of the pages, in this process."""

import re

from django.test import Client

FORM = {
    "company": "anyone",
    "seats": "2",
    "level": "easy",
    "turn_seconds": "86400",
    "on_timeout": "autoplay",
    "allow_orders": "on",
}


def visitor(caller=None):
    """An English-speaking browser, signed in as `caller` if there is one."""
    client = Client(headers={"Accept-Language": "en"})
    if caller:
        client.force_login(caller.user)
    return client


def listed(response):
    """The ids of the games on a page, in order."""
    assert response.status_code == 200
    return re.findall(r'data-game="(\w+)"', response.text)
