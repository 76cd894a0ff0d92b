"""A guest's mail on a real server, and coming back by its link in a browser.

For turns to be mailed at once, start the server with CHINCHON_MAIL_DELAY="0".
"""

import email
import email.policy
import re

from tests.support.server import wait_for

BETWEEN_MAILS = b"-" * 79 + b"\n"


def links_to(server, address):
    """The sign-in links that the server has mailed to this address, oldest first."""
    files = sorted((server.data_dir / "mail").glob("*"), key=lambda path: path.stat().st_mtime_ns)
    texts = (text for path in files for text in path.read_bytes().split(BETWEEN_MAILS)[:-1])
    mails = (email.message_from_bytes(text, policy=email.policy.default) for text in texts)
    bodies = (mail.get_body(["plain"]).get_content() for mail in mails if mail["To"] == address)
    return [link for body in bodies for link in re.findall(r"http\S+/login/guest/\S+", body)[:1]]


def next_link(server, address, action):
    """Calls `action`, and returns the link of the next mail."""
    before = len(links_to(server, address))
    action()
    return wait_for(lambda: links_to(server, address)[before:])[-1]


def follow(page, link):
    page.goto(link)
    page.click("#follow-link")
    page.wait_for_url(lambda url: "/login/guest/" not in url)


def give_address(page, server, address):
    """The guest in this browser gives an address, confirms it, and is back where they were."""
    here = page.url
    page.goto("/account/reach/")
    page.fill("[name=email]", address)
    follow(page, next_link(server, address, lambda: page.click("[data-reach-mail]")))
    page.goto(here)


def come_back(page, server, address, path):
    """In a new browser, the guest asks for a fresh link to `path`, and follows it."""
    page.goto(f"/login/guest/?next={path}")
    page.fill("[name=email]", address)
    follow(page, next_link(server, address, lambda: page.press("[name=email]", "Enter")))
