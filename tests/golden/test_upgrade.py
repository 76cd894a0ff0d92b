"""What 0.2 left outside the tables of its golden site: waiting mail, sessions, cookies, tasks."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client
from django.utils.crypto import salted_hmac

from chinchon_site.core import jobs
from tests.support.callers import person
from tests.support.server import wait_for

QUEUES = {
    "web": "heartbeat recheck_open_sockets",
    "clock": "sweep_deadlines",
    "bots": "play_bots",
    "deliveries": "deliver_notifications",
    "slow": "close_forgotten_guests erase_expired_pads forget_expired_sessions"
    " forget_idempotency_keys prune_delivery_log review_games",
}


def test_jobs_keep_their_names_and_queues():
    released = {(queue, name) for queue, names in QUEUES.items() for name in names.split()}
    assert released <= {(job.queue, job.name) for job in jobs.discover()}


def test_a_stored_session_and_a_known_browser_still_count(db):
    user, session, browser = person().user, SessionStore(), Client()
    session.update(
        {
            "_auth_user_id": str(user.pk),
            "_auth_user_backend": "accounts.backends.NameOrEmailBackend",
            "_auth_user_hash": user.get_session_auth_hash(),
        }
    )
    session.create()
    mark = salted_hmac("accounts.guessing", f"{user.password} browser", algorithm="sha256")
    browser.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    browser.cookies["known_browser"] = mark.hexdigest()
    page = browser.get("/account/")
    assert page.status_code == 200
    assert "known_browser" not in page.cookies


def test_mail_that_was_waiting_is_sent(new_server, tmp_path):
    backup = tmp_path / "site.sqlite3"
    backup.write_bytes(
        gzip.decompress((Path(__file__).parent / "0.2/site.sqlite3.gz").read_bytes())
    )
    with closing(sqlite3.connect(backup)) as site, site:
        site.execute(
            "INSERT INTO accounts_pendingmail (user_id, address, subject, body, due_at, attempts)"
            " VALUES (1, 'ana@example.test', 'Confirm', 'An old link', '2026-01-01 00:00:00', 10)"
        )
    new_server.run("restore", str(backup))
    with new_server as server:
        folder = server.data_dir / "mail"
        wait_for(lambda: any("An old link" in mail.read_text() for mail in folder.glob("*")))
