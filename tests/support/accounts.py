"""Mail and browsers of people in this process's database."""

import json
import re

from django.core import mail
from django.test import Client

from accounts.notifications import sender
from accounts.notifications.models import Channel
from tests.support.callers import PASSWORD, Caller, ok


def sent_mail():
    sender.deliver_due({Channel.MAIL}, still_working=lambda: None)
    return mail.outbox


def link_in(text):
    return re.findall(r"http://\S+", text)[-1]


def verify(caller, email):
    ok(caller.put("me/email/", {"email": email, "password": PASSWORD}))
    assert Client().post(link_in(sent_mail()[-1].body)).status_code == 302


def browser_of(user=None):
    browser = Client(headers={"Accept-Language": "en"})
    if user:
        browser.force_login(user)
    return browser


def ask_for_token(username, password=PASSWORD, **more):
    return Caller().post("tokens/", {"username": username, "password": password, **more})


def new_guest():
    guest = ok(Caller().post("guests/"), 201)
    return Caller(guest["token"], guest["username"])


def exported(caller):
    answer = caller.get("me/export/")
    assert answer.status_code == 200
    return json.loads(answer.getvalue())
