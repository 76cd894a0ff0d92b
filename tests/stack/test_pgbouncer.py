"""Behind PgBouncer in transaction mode, where no two transactions can count on one session."""

import os
import shutil
import sqlite3
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import psycopg
import pytest

from chinchon_site.operations.local_services import LocalRedis, free_port
from chinchon_site.operations.processes import Child
from tests.support.callers import ok, sign_up
from tests.support.games import Match
from tests.support.server import SEEDED, Server, at_once, listens, wait_for
from tests.support.stack import new_database, refused, through

# Each transaction gets the next session, with no cursor or statement: leaning on one always fails.
SETTINGS = """\
[databases]
* = host=127.0.0.1 port={postgres}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = {users}
pool_mode = transaction
default_pool_size = 4
server_round_robin = 1
server_reset_query = CLOSE ALL; DEALLOCATE ALL
server_reset_query_always = 1
"""


@pytest.fixture
def pooled_url(postgres, tmp_path):
    program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
    if not program:
        pytest.skip("No PgBouncer: sudo apt-get install pgbouncer")
    url, port = new_database(postgres), free_port()
    with psycopg.connect(url, autocommit=True) as direct:
        direct.execute(f"ALTER DATABASE {urlsplit(url).path[1:]} SET timezone = 'Asia/Tokyo'")
    users, settings = tmp_path / "users", tmp_path / "pgbouncer.ini"
    users.write_text(f'"chinchon" "{postgres.password}"\n')
    settings.write_text(SETTINGS.format(postgres=postgres.port, port=port, users=users))
    command = [program, *(["--user=nobody"] if os.geteuid() == 0 else []), str(settings)]
    with Child("PgBouncer", command, log=tmp_path / "pgbouncer.log") as pooler:
        try:
            wait_for(lambda: listens(port))
            yield url.replace(f":{postgres.port}/", f":{port}/")
        finally:
            pooler.kill()  # Once it has changed user, it would not end with its parent.


def test_two_web_processes_migrate_play_export_and_back_up(pooled_url, tmp_path):
    redis = LocalRedis(tmp_path / "redis")
    shared = {"DATABASE_URL": pooled_url, "REDIS_URL": redis.url}
    webs = [Server(tmp_path / name, SEEDED, **shared) for name in "ab"]
    with redis, ExitStack() as running:
        at_once(running.enter_context, webs)
        match = Match(*map(sign_up, webs), rules={"hands": 1})
        view = match.play_to_the_end()
        assert view["status"] == "finished"
        ended = datetime.fromisoformat(view["ended_at"])
        assert abs(datetime.now(UTC) - ended) < timedelta(hours=1)
        for web in webs:
            player = through(web, match.players[0])
            assert match.id in str(ok(player.get("me/export/")))
            assert match.id in player.get(f"players/{player.username}/games/csv/").text
            ok(player.get("rankings/"))
        webs[0].run("backup", str(tmp_path / "backup"))
    with closing(sqlite3.connect(tmp_path / "backup")) as backup:
        assert backup.execute("SELECT count(*) FROM games_loggedevent").fetchone() == (
            view["version"],
        )
    assert not any("ERROR" in web.log.read_text() for web in webs)
    with psycopg.connect(pooled_url) as look:
        held = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"
        assert look.execute(held).fetchall() == []


def test_without_redis_one_web_process_runs_and_a_killed_one_leaves_no_claim(pooled_url, tmp_path):
    def starts(web):
        with suppress(AssertionError):
            return running.enter_context(web)

    webs = [Server(tmp_path / name, DATABASE_URL=pooled_url) for name in "ab"]
    with ExitStack() as running:
        [first] = filter(None, at_once(starts, webs))
        [second] = set(webs) - {first}
        assert "already running" in second.log.read_text()
        shared = {"DATABASE_URL": pooled_url, "REDIS_URL": f"redis://127.0.0.1:{free_port()}"}
        assert "already running" in refused(second.data_dir, "serve", "--port=0", **shared)
        first.kill()
        sign_up(running.enter_context(second))
