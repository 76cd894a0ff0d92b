"""Who may write on a pad, retries, watching, and its end."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone

from games.scorepad.jobs import erase_expired_pads
from games.scorepad.models import Hand, Pad
from tests.games.scorepad.helpers import Keeper, totals
from tests.support.callers import Caller, ok, refusal


@pytest.mark.parametrize(
    ("setup", "field"),
    [
        ({"names": ["Ana"]}, "names"),
        ({"names": list("abcdefghi")}, "names"),
        ({"names": list("abcde"), "rules": {"decks": 1}}, "rules"),
        ({"names": ["Íñigo", " íÑIGO"]}, "names"),
        ({"names": ["Ana", " "]}, "names"),
        ({"names": ["Ana", "Luis"], "first_dealer": 2}, "first_dealer"),
        ({"names": ["Ana", "Luis"], "rules": {"limit": 1}}, "rules"),
    ],
)
def test_a_bad_setup_is_refused(db, setup, field):
    assert list(ok(Caller().post("scorepads/", setup), 400)["errors"]) == [field]


def test_the_watching_link_reads_everything_but_the_key_and_writes_nothing(db, client):
    keeper, watcher = Keeper(), Caller()
    pad = keeper.write([1, 2, 3])
    path = f"scorepads/{keeper.id}/"
    hand = f"{path}hands/{pad['hands'][0]['id']}/"
    writes = [("PUT", path), ("DELETE", path), ("POST", f"{path}hands/")]
    for method, target in [*writes, ("PUT", hand), ("DELETE", hand), ("POST", f"{hand}restore/")]:
        assert refusal(watcher.request(method, target, {})) == (403, "watch_only")
    for page in ("settings", "delete"):
        assert client.post(f"/scorepad/{keeper.id}/{page}/").status_code == 403
    assert ok(watcher.get(path)) == pad | {"key": None}
    assert keeper.key not in client.get(pad["watch_url"]).text
    assert keeper.key not in str(list(Pad.objects.values()))


def test_one_pads_key_does_not_reach_anothers_hands(db):
    mine, theirs = Keeper(), Keeper()
    hand = f"{mine.path}hands/{theirs.write([1, 2, 3])['hands'][0]['id']}/"
    for method in ("PUT", "DELETE"):
        assert refusal(mine.caller.request(method, hand, {"points": [0, 0, 0]}))[0] == 404
    assert totals(theirs.read()) == [1, 2, 3]


def test_a_retry_is_written_once_even_after_the_end_or_a_removal(db):
    keeper = Keeper(["Ana", "Luis"])
    assert keeper.send("one", points=[1]).status_code == 400
    for _ in range(2):
        assert totals(ok(keeper.send("one", points=[1, 120], version=1), 201)) == [1, 120]
    assert refusal(keeper.send("one", points=[1, 12])) == (422, "idempotency_mismatch")
    ok(keeper.caller.delete(keeper.hand_path(1)))
    assert ok(keeper.send("one", points=[1, 120]), 201)["hands"] == []


def test_two_people_writing_the_same_hand_write_it_once(server):
    keeper = Keeper(server=server)
    with ThreadPoolExecutor(6) as pool:
        retries = pool.map(lambda _: keeper.send("same", points=[1, 2, 3]), range(6))
        assert {response.status_code for response in retries} == {201}
        rivals = pool.map(lambda n: keeper.send(f"k{n}", points=[1, 2, 3], version=2), range(6))
        assert sorted(response.status_code for response in rivals) == [201, *[409] * 5]
    assert totals(keeper.read()) == [2, 4, 6]


def test_a_watcher_hears_of_what_it_missed_of_each_change_and_of_the_end(server):
    keeper = Keeper(server=server)
    keeper.write([1, 2, 3])
    with server.socket(f"scorepads/{keeper.id}/?after=1") as socket:
        assert json.loads(socket.recv(10)) == {"number": 2, "type": "changed"}
        keeper.correct(1, points=[3, 2, 1])
        assert json.loads(socket.recv(10)) == {"number": 3, "type": "changed"}
        ok(keeper.caller.delete(keeper.path), 204)
        assert json.loads(socket.recv(10)) == {"type": "deleted"}
    assert refusal(keeper.caller.get(keeper.path)) == (404, "not_found")


def test_a_pad_lasts_a_year_from_its_last_change(transactional_db):
    idle, used = Keeper(), Keeper()
    idle.write([1, 2, 3])
    Pad.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    used.write([4, 5, 6])
    erase_expired_pads.run()
    assert Pad.objects.get().expires_at > timezone.now() + timedelta(days=364)
    assert Hand.objects.get().pad_id == used.id


def test_the_form_skips_empty_places_and_keeps_what_was_typed(db, client):
    data = {"name0": "Ana", "name2": "ana", "name3": "Eva", "dealer": "3", "rules-choice": "corta"}
    refused = client.post("/scorepad/", data, headers={"Accept-Language": "en"})
    assert "Two players are called Ana" in refused.text
    assert 'value="Eva"' in refused.text
    pad = client.post("/scorepad/", data | {"name2": "Luis"}, follow=True).context["pad"]
    assert [player["name"] for player in pad["players"]] == ["Ana", "Luis", "Eva"]
    assert (pad["dealer"], pad["rules"]["hands"]) == (2, 3)
    again = client.get(f"/scorepad/?like={pad['id']}").context
    assert (again["players"]["name1"].value(), again["picker"]["choice"].value()) == (
        "Luis",
        "corta",
    )
