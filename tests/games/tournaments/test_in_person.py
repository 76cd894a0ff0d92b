"""Real tables: score pads, their QR codes, and places entered by hand."""

from datetime import timedelta

import pytest
from django.db.models import F

from games.tournaments.models import Entrant, Tournament
from tests.games.tournaments.helpers import Cup
from tests.support.accounts import browser_of
from tests.support.callers import Caller, ok, person, refusal

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


def room(kind="swiss", names="Ana, Luis, Eva, Pepe", **terms):
    return Cup(kind, in_person=True, names=names, rules={"hands": 1}, **terms)


def write(table, points):
    return ok(Caller().post(f"scorepads/{table['pad_key']}/hands/", {"points": points}), 201)


def correct(table, pad, points):
    path = f"scorepads/{table['pad_key']}/hands/{pad['hands'][0]['id']}/"
    ok(Caller().put(path, {"points": points}))


def test_a_pads_result_goes_into_the_standings_and_one_code_serves_every_round():
    cup = room().start()
    first, second = cup.open_tables()
    assert browser_of().get(first["table_url"]).url == f"/scorepad/{first['pad_key']}/"
    assert browser_of().get(first["table_url"].replace("/pad/1/", "/pad/2/")).status_code == 404
    assert [one["name"] for one in write(first, [20, 2])["players"]] == first["players"]
    assert cup.ranks()[0] == (first["players"][1], 1, 1)
    ok(cup.rule(second, [1, 2]))
    top = cup.open_tables()[0]
    assert set(top["players"]) == {first["players"][1], second["players"][0]}
    assert browser_of().get(first["table_url"]).url == f"/scorepad/{top['pad_key']}/"
    assert cup.rows("rulings") == []


def test_only_the_organiser_is_shown_what_writes_on_a_pad():
    cup = room().start()
    [table, _], query = cup.open_tables(), f"?invite={cup.invite}"
    assert refusal(Caller().get(cup.path)) == (404, "not_found")
    assert table["pad_key"] in browser_of(cup.organiser.user).get(cup.page).text
    seen = [Caller().get(f"{cup.path}pairings/{query}").content.decode()]
    seen += [browser_of().get(f"{cup.page}{part}{query}").text for part in ("", "projector/")]
    assert table["players"][0] in seen[-1]
    assert not any(table["pad_key"] in text or table["table_url"] in text for text in seen)
    assert browser_of().get(f"{cup.page}sheets/{query}").status_code == 403
    assert refusal(person().post(f"{cup.path}join/", {"invite": cup.invite})) == (403, "forbidden")


def test_a_pad_leads_its_table_to_the_tournament_and_not_to_another_game():
    cup = room().start()
    table = cup.open_tables()[0]
    writing, watching = (
        browser_of().get(f"/scorepad/{table[code]}/").text for code in ("pad_key", "pad")
    )
    assert "Table 1, round 1" in writing
    assert f'id="again" class="button primary" href="{cup.page}?invite={cup.invite}"' in writing
    assert cup.id not in watching


def test_a_table_may_mend_its_pad_in_the_open_until_the_organiser_rules():
    cup = room().start()
    table = cup.open_tables()[0]
    pad = write(table, [20, 2])
    cup.catch_up()
    correct(table, pad, [2, 20])
    assert cup.rows("pairings")[0]["places"] == [1, 2]
    assert [one["kind"] for one in cup.rows("rulings")] == ["pad_correction"]
    ok(cup.rule(table, [1, 1]))
    correct(table, pad, [30, 2])
    assert cup.rows("pairings")[0]["places"] == [1, 1]


@pytest.mark.parametrize("kind", ["knockout", "swiss", "league"])
@pytest.mark.parametrize(("minutes_later", "champion"), [(59, 0), (61, 1)])
def test_the_last_table_has_an_hour_to_mend_its_pad(kind, minutes_later, champion):
    cup = room(kind, names="Ana, Luis").start()
    [table] = cup.open_tables()
    pad = write(table, [20, 2])
    assert cup.read()["status"] == "finished"
    Tournament.objects.update(ended_at=F("ended_at") - timedelta(minutes=minutes_later))
    correct(table, pad, [2, 20])
    assert cup.read()["status"] == "finished"
    winners = Entrant.objects.filter(won=True).values_list("name", flat=True)
    assert [*winners] == [cup.ranks()[0][0]] == [table["players"][champion]]


def test_a_final_mended_into_a_tie_gets_its_play_off():
    cup = room("knockout", names="Ana, Luis").start()
    [table] = cup.open_tables()
    pad = write(table, [20, 2])
    cup.catch_up()
    correct(table, pad, [2, 2])
    assert [one["play_off"] for one in cup.open_tables()] == [1]


def test_a_pad_keeps_its_seats_and_is_replaced_if_deleted():
    cup = room().start()
    table = cup.open_tables()[0]
    path = f"scorepads/{table['pad_key']}/"
    swapped = {"names": table["players"][::-1], "rules": {"hands": 1}}
    assert refusal(Caller().put(path, swapped)) == (400, "invalid")
    ok(Caller().put(path, swapped | {"names": table["players"], "first_dealer": 1}))
    ok(Caller().delete(path), 204)
    assert cup.open_tables()[0]["pad"] not in (None, table["pad"])


def test_late_names_and_someone_who_goes_home():
    cup = room(names="Ana, Luis", seats=4)
    add = f"{cup.path}entrants/"
    assert "twice: ANA" in ok(cup.organiser.post(add, {"names": "Eva, ANA"}), 400)["detail"]
    assert ok(cup.organiser.post(add, {"names": "Eva"}))["entrants"] == 3
    [before] = cup.start().open_tables()
    cup.remove(before["players"][0])
    write(cup.open_tables()[0], [9, 3])
    assert cup.rows("pairings")[0]["places"] == [3, 2, 1]
