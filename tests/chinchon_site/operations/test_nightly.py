"""The nightly backup. Its child process copies the test's own database."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.db import connection, connections
from django.utils import timezone

from chinchon_site.core import jobs
from chinchon_site.models import NightlyBackup
from chinchon_site.operations import backups, nightly
from chinchon_site.operations.nightly import back_up_nightly
from tests.support.accounts import browser_of
from tests.support.callers import person
from tests.support.server import at_once

pytestmark = pytest.mark.django_db(transaction=True)

AFTERNOON = datetime(2027, 3, 26, 15, tzinfo=UTC)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=AFTERNOON)
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture
def folder(settings, tmp_path, clock):
    """Of a site that was first started in the afternoon."""
    settings.DATA_DIR = tmp_path
    back_up_nightly.run()
    return tmp_path / "backups/nightly"


@pytest.fixture
def made(monkeypatch):
    """For tests of the schedule: the backups asked for, which are empty files."""
    targets = []

    def make(target):
        targets.append(target.name)
        target.touch()

    monkeypatch.setattr(nightly, "_run_backup", make)
    return targets


@pytest.fixture
def real_child(monkeypatch, tmp_path):
    url = "postgres://{USER}:{PASSWORD}@{HOST}:{PORT}/{NAME}"
    url = "sqlite:///{NAME}" if connection.vendor == "sqlite" else url
    monkeypatch.setenv("DATABASE_URL", url.format(**connection.settings_dict))
    monkeypatch.setenv("CHINCHON_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)


def run_after(clock, **time):
    clock.now += timedelta(**time)
    back_up_nightly.run()


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def first_page():
    operator = person(is_staff=True).user
    return browser_of(operator).get("/admin/", headers={"Accept-Language": "en"}).text


@pytest.mark.sqlite
def test_it_is_made_at_four_local_time_and_not_on_a_first_start(made, folder, clock):
    hours = []
    for _ in range(48):  # Madrid's clocks go forward in the second night.
        run_after(clock, hours=1)
        hours += [clock.now.hour] * (len(made) - len(hours))
    assert made == ["nightly-2027-03-27.sqlite3", "nightly-2027-03-28.sqlite3"]
    assert hours == [3, 2]


def test_after_nights_down_one_of_many_workers_makes_one(made, folder, clock):
    def work(_):
        back_up_nightly.run()
        connections.close_all()

    clock.now += timedelta(days=3)
    at_once(work, range(4))
    assert made == ["nightly-2027-03-29.sqlite3"]


@pytest.mark.sqlite
def test_it_keeps_the_stated_number_and_the_operators_own(made, folder, clock, settings):
    settings.BACKUPS_KEPT = 2
    folder.mkdir(parents=True)
    own = ["chinchon-20270101-000000.sqlite3", "nightly-2027-01-01-keep.sqlite3"]
    for name in own:
        (folder / name).touch()
    for _ in range(4):
        run_after(clock, days=1)
    assert names(folder) == [*own, *made[2:]]


@pytest.mark.sqlite
@pytest.mark.parametrize(("language", "said"), [("en", "takes 3 days"), ("es", "tarda 3 días")])
def test_the_privacy_page_says_how_long_deleted_data_lasts(client, settings, language, said):
    settings.BACKUPS_KEPT = 3
    assert said in client.get(f"/{language}/privacy/").text


@pytest.mark.sqlite
def test_it_can_be_turned_off(made, folder, clock, settings):
    settings.BACKUPS_KEPT = 0
    run_after(clock, days=1)
    assert (made, nightly.age_in_seconds()) == ([], None)
    assert "Nightly backups are off" in first_page()


@pytest.mark.sqlite
def test_a_restored_site_does_not_overwrite_that_nights_backup(made, folder, clock):
    run_after(clock, days=1)
    NightlyBackup.objects.update(due_at=AFTERNOON)
    run_after(clock, minutes=1)
    assert len(made) == 1


@pytest.mark.service
def test_a_real_one_is_private_and_whole_and_clears_up_after_a_crash(real_child, folder, clock):
    person("Ñandú")
    (folder / ".backup-crashed").mkdir(parents=True)
    run_after(clock, days=1)
    [file] = folder.iterdir()
    assert file.stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(file)) as copy:
        assert copy.execute("SELECT username FROM accounts_user").fetchall() == [("Ñandú",)]
    clock.now = NightlyBackup.objects.get().made_at + timedelta(hours=2)
    assert nightly.age_in_seconds() == 7200
    assert "The newest backup was made and checked" in first_page()


@pytest.mark.sqlite
@pytest.mark.service
def test_a_damaged_copy_replaces_no_good_one(real_child, folder, clock, settings, monkeypatch):
    settings.BACKUPS_KEPT = 1
    damaged = settings.DATA_DIR / "damaged.sqlite3"
    backups.back_up(damaged)
    with closing(sqlite3.connect(damaged)) as file:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = file.execute(query, ["games_seat"]).fetchone()
    with damaged.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{damaged}")
    folder.mkdir(parents=True)
    (folder / "nightly-2027-03-01.sqlite3").touch()
    run_after(clock, days=1)
    assert names(folder) == ["nightly-2027-03-01.sqlite3"]
    assert "The copy is damaged" in first_page()


def test_on_a_nearly_full_disk_it_waits_for_room(folder, clock, monkeypatch):
    disk = SimpleNamespace(free=backups.SPARE_BYTES)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: disk)
    monkeypatch.setattr(nightly, "_run_backup", backups.back_up)
    run_after(clock, days=1)
    assert names(folder) == []
    assert "has 100 MB free" in NightlyBackup.objects.get().error
    NightlyBackup.objects.update(first_planned_at=AFTERNOON)
    assert nightly.age_in_seconds() == 24 * 3600

    monkeypatch.setattr(nightly, "_run_backup", lambda target: target.touch())
    run_after(clock, minutes=1)
    assert names(folder) == []
    run_after(clock, minutes=30)
    assert (len(names(folder)), NightlyBackup.objects.get().error) == (1, "")


@pytest.mark.sqlite
def test_stopping_the_site_ends_the_child_and_leaves_the_backup_owed(folder, clock, monkeypatch):
    monkeypatch.setattr(nightly, "chinchon_command", lambda *_: (["sleep", "9999"], None))
    monkeypatch.setattr(jobs, "stopping", SimpleNamespace(is_set=lambda: True))
    with pytest.raises(jobs.Interrupted):
        run_after(clock, days=1)
    assert NightlyBackup.objects.get().due_at == clock.now + nightly.RETRY
