"""The SQLite and Redis at hand are new enough, so the tests ask for newer ones."""

import sqlite3

import pytest
from django.core.management import CommandError, call_command

from chinchon_site.operations import versions
from chinchon_site.operations.local_services import LocalRedis
from chinchon_site.server import set_up
from tests.support.stack import require_services


def test_an_old_sqlite_is_named(monkeypatch):
    monkeypatch.setattr(versions, "OLDEST_SQLITE", (3, 999))
    with pytest.raises(CommandError, match=f"SQLite 3.999 or later.* {sqlite3.sqlite_version}"):
        set_up.set_up_web_process()


@pytest.mark.service
def test_an_old_redis_is_named_and_one_that_is_away_is_let_pass(tmp_path, settings, monkeypatch):
    require_services()
    with LocalRedis(tmp_path) as redis:
        settings.REDIS_URL = redis.url
        versions.require_redis()
        monkeypatch.setattr(versions, "OLDEST_REDIS", 99)
        for start in (set_up.set_up_web_process, lambda: call_command("worker")):
            with pytest.raises(CommandError, match=r"Redis 99 or later, .* leads to \d"):
                start()
    versions.require_redis()
