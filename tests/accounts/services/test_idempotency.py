import json
from datetime import timedelta

from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from accounts.models import UsedKey
from accounts.services.closing import close_account
from accounts.services.jobs import forget_idempotency_keys
from chinchon_site.core.text import digest
from games.contests.opening import USUAL, open_contest
from games.engine.rules import TRADITIONAL
from games.lobby.terms import Terms
from games.play.idempotency import open_once
from games.scorepad.entries import Entry
from games.tournaments import organising
from tests.games.scorepad.helpers import Keeper
from tests.support.callers import ok, person, refusal

POINTS = [1, 2, 3]


def open_table(caller, key, seats=2):
    return caller.post("games/", {"seats": seats}, headers={"Idempotency-Key": key})


def test_keys_are_erased_with_their_owner_and_a_pads_do_not_expire(db, monkeypatch):
    ana, luis, keeper = person(), person(), Keeper()
    assert ok(open_table(ana, "k"), 201)["id"] != ok(open_table(luis, "k"), 201)["id"]
    ok(keeper.send("k", points=POINTS), 201)
    close_account(ana.user)
    assert UsedKey.objects.count() == 2

    later = timezone.now() + timedelta(days=300)
    monkeypatch.setattr(timezone, "now", lambda: later)
    forget_idempotency_keys.run()
    assert len(ok(keeper.send("k", points=POINTS), 201)["hands"]) == 1
    keeper.caller.delete(keeper.path)
    assert not UsedKey.objects.exists()


def test_keys_that_release_0_3_stored_still_hold(transactional_db):
    ana, keeper, plan = person(), Keeper(), organising.Plan("swiss", Terms(seats=2), "Copa")
    game = ok(open_table(ana, ""), 201)["id"]
    keeper.write(POINTS)
    tournament, contest = organising.create(ana.user, plan), open_contest(ana.user, TRADITIONAL)

    call_command("migrate", "accounts", "0010", verbosity=0)
    try:
        loader = MigrationLoader(connection)
        old = loader.project_state(list(loader.applied_migrations)).apps.get_model
        request = json.dumps(["/api/v1/games/", {"seats": 2}])
        for key, sent, hours in [("api", request, 1), ("old", request, -1), ("form", '"page"', 1)]:
            old("games.UsedKey").objects.create(
                user_id=ana.user.pk,
                key=digest(key),
                request=digest(sent),
                game_id=game,
                expires_at=timezone.now() + timedelta(hours=hours),
            )
        hand = digest(repr(Entry(points=POINTS)))
        old("scorepad.Hand").objects.update(request_key='"k"', request_hash=hand)
        old("tournaments.Tournament").objects.update(request_key=digest(f"k {plan} None"))
        old("contests.Contest").objects.update(request=digest(f"k {TRADITIONAL} {USUAL} None"))
    finally:
        call_command("migrate", verbosity=0)

    assert ok(open_table(ana, "api"), 201)["id"] == game
    assert refusal(open_table(ana, "api", seats=3)) == (422, "idempotency_mismatch")
    assert ok(open_table(ana, "old"), 201)["id"] != game
    assert open_once(ana.user, "form", None).game.id == game
    assert len(ok(keeper.send("k", points=POINTS), 201)["hands"]) == 1
    assert organising.create(ana.user, plan, key="k") == tournament
    assert open_contest(ana.user, TRADITIONAL, form="k") == contest
