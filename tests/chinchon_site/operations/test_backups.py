"""Backups, restores and moves between databases, on a site that `chinchon demo` filled."""

import copy
import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.callers import Caller, ok, sign_up
from tests.support.games import Match
from tests.support.server import Server
from tests.support.stack import migrated_database, new_database, refused, through

pytestmark = pytest.mark.service


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("site"))
    server.password = re.search(r"password (\w+)", server.run("demo", "--games=3"))[1]
    with server:
        yield server


@pytest.fixture(scope="module")
def backup(site, tmp_path_factory):
    """Made while a game is being played."""
    match = Match(sign_up(site, "Ñandú"), sign_up(site), rules={"limit": 500})
    match.play_turn()
    match.acknowledged, match.push_key = match.events(), ok(match.players[0].get("push/key/"))
    match.file = tmp_path_factory.mktemp("backups") / "site.sqlite3"
    with ThreadPoolExecutor() as threads:
        copying = threads.submit(site.run, "backup", str(match.file))
        match.play_until(lambda view: copying.done())
    copying.result()
    return match


def tables(file):
    """Every row of every table in the file, found without asking Django which there are."""
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = lambda cursor, row: repr(
            sorted(zip([column[0] for column in cursor.description], map(plain, row), strict=True))
        )
        names = database.cursor()
        names.row_factory = None
        names.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {
            name: sorted(database.execute(f'SELECT * FROM "{name}"'))
            for (name,) in names.fetchall()
            if name not in ("django_migrations", "sqlite_sequence")
        }


def plain(value):
    """PostgreSQL does not keep the order of JSON's keys."""
    if isinstance(value, str) and value[:1] in ("{", "["):
        return json.dumps(json.loads(value), sort_keys=True)
    return value


def carry_on(server, backup):
    """The old tokens and keys work, the game goes on, and new rows get new numbers."""
    match = copy.copy(backup)
    match.players = [through(server, player) for player in backup.players]
    events = match.events()
    assert len(events) == match.view()["version"] >= len(backup.acknowledged)
    assert events == backup.events()[: len(events)]
    assert ok(match.players[0].get("push/key/")) == backup.push_key
    if match.view()["status"] == "playing":
        match.play_turn()
    Match(sign_up(server), match.players[0]).play_turn()


def test_the_demo_plays_marked_games_and_only_on_an_empty_site(site):
    credentials = {"username": "demo-ana", "password": site.password}
    ana = Caller(ok(Caller(server=site).post("tokens/", credentials), 201)["token"], server=site)
    assert ana.read_all("games/?status=playing&player=demo-ana")
    finished = [game for game in ana.read_all("games/?status=finished") if game["rated"]]
    assert len(finished) == 3
    for game in finished:
        assert all(player["username"].startswith("demo-") for player in game["players"])
        assert ana.read_all(f"games/{game['id']}/events/")[-1]["type"] == "finished"
    assert "has players or games" in refused(site.data_dir, "demo")


def test_a_backup_made_while_serving_restores(backup, tmp_path):
    assert [path.name for path in backup.file.parent.iterdir()] == [backup.file.name]
    assert backup.file.stat().st_mode & 0o077 == 0
    server = Server(tmp_path)
    server.run("restore", str(backup.file))
    assert tables(tmp_path / "chinchon.sqlite3") == tables(backup.file)
    with server:
        carry_on(server, backup)


def test_a_path_that_ends_in_a_slash_is_a_folder_to_make(site, tmp_path):
    site.run("backup", f"{tmp_path}/srv/backups/")
    [file] = (tmp_path / "srv/backups").iterdir()
    assert tables(file)["games_game"]
    assert "Cannot write" in refused(site.data_dir, "backup", f"{file}/")


def test_a_site_moves_to_postgresql_and_back_with_every_row(backup, postgres, tmp_path):
    server = Server(tmp_path, DATABASE_URL=new_database(postgres))
    server.run("restore", str(backup.file))
    server.run("backup", str(tmp_path / "back"))
    assert list(backup.file.parent.iterdir()) == [backup.file]  # A backup is not moved from.
    original = tables(backup.file)
    assert original["games_loggedevent"]
    assert tables(tmp_path / "back") == original
    with server:
        carry_on(server, backup)


def test_a_file_that_has_been_moved_from_is_refused(site, backup, postgres, tmp_path):
    database = {"DATABASE_URL": migrated_database(postgres)}
    file = tmp_path / "old/chinchon.sqlite3"
    served = site.data_dir / file.name
    assert "Stop it first" in refused(tmp_path / "new", "restore", served, **database)
    old = Server(file.parent)
    old.skip_the_first_set_up()
    old.run("restore", str(backup.file))
    Server(tmp_path / "new", **database).run("restore", str(file))
    for command in ("backup", "serve", "migrate", "recompute_ratings"):
        assert "has moved to PostgreSQL" in refused(old.data_dir, command)
    assert "has moved" in refused(tmp_path / "new", "restore", file, "--replace", **database)

    # Without its marker it works again, until that site is served on PostgreSQL from its folder.
    file.with_name(f"{file.name}-moved").unlink()
    with Server(old.data_dir, DATABASE_URL=migrated_database(postgres)) as unrelated:
        sign_up(unrelated)
    old.run("backup")
    with Server(old.data_dir, **database):
        assert "has moved to PostgreSQL" in refused(old.data_dir, "backup")


def test_a_restore_that_would_do_harm_is_refused(site, backup, tmp_path):
    assert "--replace" in refused(site.data_dir, "restore", backup.file)
    assert "being served" in refused(site.data_dir, "restore", backup.file, "--replace")
    assert "already there" in refused(site.data_dir, "backup", backup.file)
    assert "no site here" in refused(tmp_path, "backup")

    cut_short, later = tmp_path / "cut short", tmp_path / "later"
    cut_short.write_bytes(backup.file.read_bytes()[:50_000])
    assert "damaged" in refused(tmp_path, "restore", cut_short)
    later.write_bytes(backup.file.read_bytes())
    with closing(sqlite3.connect(later)) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (NULL, 'games', '9999', '2099-01-01')"
        )
    assert "later release" in refused(tmp_path, "restore", later)
