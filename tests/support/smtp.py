"""A real mail server on loopback."""

import asyncio
import email
import email.policy
import re
import threading

import httpx
from aiosmtpd.controller import Controller

from chinchon_site.operations.local_services import free_port
from tests.support.callers import sign_up, unique_name
from tests.support.server import LOOPBACK, wait_for


class SmtpServer:
    """Give `url` to a Server as EMAIL_URL.

    `refusal` is an SMTP reply for each recipient. While `gate` is clear, a mail is counted in
    `held` and not answered; if its sender hangs up meanwhile, it is not kept.
    """

    def __init__(self, **options):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.mails, self.held, self.refusal = [], 0, None
        self.gate = threading.Event()
        self.gate.set()
        self._controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", **options
        )

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *exception):
        self.gate.set()
        self._controller.stop()

    def to(self, address):
        return [mail for mail in self.mails if mail.recipients == [address]]

    def notices_to(self, address):
        """Leaves out the mail about the account itself."""
        return [mail for mail in self.to(address) if mail["List-Unsubscribe"]]

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refusal:
            return self.refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.held += not self.gate.is_set()
        while not self.gate.is_set():
            await asyncio.sleep(0.02)
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        mail.recipients, mail.raw = envelope.rcpt_tos, envelope.content
        mail.greeting = session.host_name
        mail.text = mail.get_body(["plain"]).get_content().replace("\r\n", "\n")
        self.mails.append(mail)
        return "250 OK"


def sign_up_verified(server, smtp):
    """A new account on a real server, whose `address` was verified by the link in its mail."""
    address = f"{unique_name('mail')}@example.test"
    caller = sign_up(server, email=address)
    [mail] = wait_for(lambda: smtp.to(address))
    path = re.search(r"https?://[^/\s]+(/\S+)", mail.text)[1]
    with httpx.Client(base_url=server.url, **LOOPBACK, follow_redirects=True) as browser:
        browser.get(path)
        if token := browser.cookies.get("csrftoken"):
            browser.post(path, data={"csrfmiddlewaretoken": token})
    caller.address = address
    assert caller.get("notifications/settings/").json()["mail_address"] == address
    return caller
