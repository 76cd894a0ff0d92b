"""Settings that are wrong or that differ between machines, and stacks with a part left out."""

import os
import re
import signal
from contextlib import ExitStack

import pytest

from chinchon_site.operations.local_services import LocalRedis, free_port
from tests.support.callers import sign_up
from tests.support.games import Match
from tests.support.server import ROOT, Server, wait_for
from tests.support.stack import (
    Background,
    descendants,
    migrated_database,
    probe,
    refused,
    require_services,
)

pytestmark = pytest.mark.service

KEY = "a key that the operator chose, long enough for Django to like it"


def play_against_a_thinking_bot(server):
    match = Match(sign_up(server), bots=["medium"])
    match.play_until(lambda view: view["version"] > 6)
    wait_for(lambda: probe(server, "readyz").status_code == 200)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://ana:hush@127.0.0.1/db"),
        ("DATABASE_URL", "postgres://ana:hush/2@127.0.0.1/db"),
        ("REDIS_URL", "127.0.0.1:1"),
        ("CHINCHON_URL", "chinchon.example"),
        ("CHINCHON_URL", "https://chinchon.example/games"),
        ("CHINCHON_PROXIES", "yes"),
        ("CHINCHON_THROTTLE", "of"),
        ("EMAIL_URL", "mail.example:587"),
        ("EMAIL_URL", "smtp://ana:hush/2@127.0.0.1:1"),
        ("EMAIL_URL", "smtps://ana:hush@127.0.0.1:587"),
        ("CHINCHON_MAIL_DELAY", "5m"),
        ("CHINCHON_DELIVERY_LEASE", "0"),
        ("CHINCHON_ALLOWED_HOOKS", "127.0.0.1:port"),
        ("CHINCHON_PUSH_KEY", "hush"),
        ("CHINCHON_OPERATOR_EMAIL", "ana at example"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, name, value):
    said = refused(tmp_path, "check", **{name: value})
    assert said.startswith(name)
    assert "hush" not in said


def test_an_empty_setting_counts_as_not_set(tmp_path):
    names = re.findall(
        r"^\| `([A-Z_]+)`", (ROOT / "docs/operator/running.md").read_text(), re.MULTILINE
    )
    assert "no issues" in Server(tmp_path, **dict.fromkeys(names, "")).run("check")


def test_an_address_with_an_accent_is_served_under_the_name_that_browsers_send(tmp_path):
    with Server(tmp_path, CHINCHON_URL="http://Chinchón.example:8000") as server:
        assert probe(server, "", Host="xn--chinchn-q0a.example:8000").status_code == 200


def test_a_worker_needs_redis(tmp_path):
    assert "REDIS_URL is not set" in refused(tmp_path, "worker")


def test_a_second_server_on_one_sqlite_needs_redis_and_a_killed_one_leaves_no_claim(tmp_path):
    with Server(tmp_path) as server, ExitStack() as afterwards:
        assert "already running" in refused(tmp_path, "serve", f"--port={server.port}")
        redis = f"redis://127.0.0.1:{free_port()}"
        assert "already running" in refused(tmp_path, "serve", "--port=0", REDIS_URL=redis)
        play_against_a_thinking_bot(server)
        children = descendants(server.process.pid)
        assert children
        for child in children:  # So that they outlive it.
            os.kill(child, signal.SIGSTOP)
            afterwards.callback(os.kill, child, signal.SIGKILL)
        server.kill()
        server.start()


def test_postgresql_without_redis_and_keys_that_differ(tmp_path, postgres):
    database = {"DATABASE_URL": migrated_database(postgres)}
    other = tmp_path / "other"
    with Server(tmp_path / "web", CHINCHON_SECRET_KEY=KEY, **database) as server:
        play_against_a_thinking_bot(server)
        redis = {"REDIS_URL": f"redis://127.0.0.1:{free_port()}"}
        said = refused(other, "worker", CHINCHON_SECRET_KEY="another", **redis, **database)
        assert "CHINCHON_SECRET_KEY has another value" in said
        said = refused(other, "worker", **redis, **database)
        assert "CHINCHON_SECRET_KEY is not set" in said
        server.run("backup", str(tmp_path / "backup"))
        assert KEY.encode() not in (tmp_path / "backup").read_bytes()
    assert "CHINCHON_SECRET_KEY is not set" in refused(other, "serve", "--port=0", **database)
    with Server(tmp_path / "web", CHINCHON_SECRET_KEY=KEY.upper(), **database) as server:
        sign_up(server)


def test_redis_with_sqlite_in_one_data_folder(tmp_path):
    require_services()
    with (
        LocalRedis(tmp_path / "redis") as redis,
        Background("beat", tmp_path, REDIS_URL=redis.url),
        Background("worker", tmp_path, REDIS_URL=redis.url),
        Server(tmp_path, REDIS_URL=redis.url) as server,
        Server(tmp_path, REDIS_URL=redis.url),
    ):
        play_against_a_thinking_bot(server)


def test_a_web_process_without_redis_cannot_join_those_that_have_it(tmp_path, postgres):
    database = {"DATABASE_URL": migrated_database(postgres)}
    with (
        LocalRedis(tmp_path / "redis") as redis,
        Server(tmp_path, REDIS_URL=redis.url, **database),
    ):
        assert "already running" in refused(tmp_path, "serve", "--port=0", **database)
        shared = {"REDIS_URL": redis.url, "CHINCHON_SECRET_KEY": "another", **database}
        assert "has another value" in refused(tmp_path, "serve", "--port=0", **shared)
