"""Checking names before they are stored, correcting them, and coming late."""

import pytest

from tests.games.tournaments.helpers import Cup
from tests.support.accounts import browser_of
from tests.support.callers import Caller, ok, person, refusal

pytestmark = pytest.mark.django_db
FORM = {"name": "Fiestas", "where": "room", "format": "swiss", "seats": 2, "turn_seconds": 30}
FORM |= {"on_timeout": "autoplay", "csrfmiddlewaretoken": "one page"}


def as_shown(answer):
    """What the page of names to check sends, if nothing is touched."""
    form = answer.context["form"]
    ticked = [column["number"] for column in form.columns() if column["chosen"]]
    boxes = {field.html_name: field.value() or "" for field in form}
    return dict(form.carried) | boxes | {"review-read_as": form.read_as, "review-column": ticked}


def names_in(cup):
    return sorted(row["name"] for row in cup.rows("standings"))


def test_nothing_is_created_until_the_names_of_the_chosen_columns_have_been_seen():
    ana = person()
    browser, address = browser_of(ana.user), "/tournaments/new/"
    first = browser.post(address, FORM | {"names": "Rosa;Gil;Teruel\nLuis;Mora;Soria"})
    assert 'value="Rosa Gil Teruel"' in first.text
    second = browser.post(address, as_shown(first) | {"review-column": [0, 1]})
    assert 'value="Rosa Gil"' in second.text
    twice = browser.post(address, as_shown(second) | {"review-3": "rosa gil"})
    assert "On the list twice: rosa gil." in twice.text
    back = browser.post(address, as_shown(twice) | {"review-back": ""})
    assert "Luis;Mora;Soria</textarea>" in back.text
    assert ana.read_all("tournaments/?mine=true") == []

    edited = FORM | as_shown(twice) | {"review-2": "", "review-3": "Eva, la de Soria"}
    assert {browser.post(address, edited).status_code for _ in range(2)} == {302}
    [created] = ana.read_all("tournaments/?mine=true")
    rows = ana.read_all(f"tournaments/{created['id']}/standings/")
    assert [row["name"] for row in rows] == ["Rosa Gil", "Eva, la de Soria"]


def test_a_list_with_too_many_is_not_cut_short():
    browser = browser_of(person().user)
    names = "\n".join(f"Ana {number}" for number in range(300))
    shown = as_shown(browser.post("/tournaments/new/", FORM | {"names": names}))
    assert "256 players at most" in browser.post("/tournaments/new/", shown | {"review-1": ""}).text


def test_a_corrected_name_reaches_every_pad_and_changes_no_result():
    cup = Cup("swiss", in_person=True, names="Ana, Luiz", rounds=2, rules={"hands": 1}).start()
    [first] = cup.open_tables()
    ok(Caller().post(f"scorepads/{first['pad_key']}/hands/", {"points": [0, 9]}), 201)
    [second], before = cup.open_tables(), cup.rows("pairings")[0]["places"]
    [entrant] = [row["entrant"] for row in cup.rows("standings") if row["name"] == "Luiz"]
    path = f"{cup.path}entrants/{entrant}/"
    assert refusal(cup.organiser.patch(path, {"name": "ana"})) == (400, "invalid")
    assert refusal(person().patch(f"{path}?invite={cup.invite}", {"name": "X"})) == (
        403,
        "forbidden",
    )
    for name in ("LUIZ", "Luis"):
        ok(cup.organiser.patch(path, {"name": name}))
    for table in (first, second):
        pad = ok(Caller().get(f"scorepads/{table['pad']}/"))
        assert sorted(player["name"] for player in pad["players"]) == ["Ana", "Luis"]
    assert (cup.rows("pairings")[0]["places"], cup.rows("rulings")) == (before, [])
    ok(Caller().post(f"scorepads/{second['pad_key']}/hands/", {"points": [0, 9]}), 201)
    assert cup.read()["status"] == "finished"
    ok(cup.organiser.patch(path, {"name": "Luis Gil"}))
    assert names_in(cup) == ["Ana", "Luis Gil"]


def test_an_accounts_name_is_not_the_organisers_to_change():
    cup = Cup(players=1)
    path = f"{cup.path}entrants/{cup.rows('standings')[0]['entrant']}/"
    assert refusal(cup.organiser.patch(path, {"name": "Otro"})) == (400, "invalid")


def test_a_latecomer_joins_a_swiss_from_its_next_round():
    cup = Cup("swiss", 3, rounds=2).start()
    leaver = next(iter(cup.players.values()))
    cup.enter(late := person())
    cup.enter(person())
    [table] = cup.open_tables()
    assert late.username not in table["players"]
    ok(leaver.post(f"{cup.path}leave/"))
    assert refusal(leaver.post(f"{cup.path}join/")) == (409, "tournament_started")
    while cup.read()["round"] == 1:
        cup.play(cup.open_tables()[0])
    cup.let_pass(minutes=1)
    assert sum(late.username in one["players"] for one in cup.open_tables()) == 1
    assert refusal(person().post(f"{cup.path}join/")) == (409, "tournament_started")
    assert cup.play_out()["status"] == "finished"


@pytest.mark.parametrize(("kind", "status"), [("swiss", 200), ("league", 409), ("knockout", 409)])
def test_in_person_too_only_a_swiss_takes_latecomers(kind, status):
    cup = Cup(kind, in_person=True, names="Ana, Luis, Eva, Pepe").start()
    ok(cup.organiser.post(f"{cup.path}entrants/", {"entrants": ["Lola", "Paco"]}), status)
    browser = browser_of(cup.organiser.user)
    assert ("<textarea" in browser.get(f"{cup.page}manage/").text) == (kind == "swiss")
    assert len(browser.get(f"{cup.page}sheets/").context["cards"]) == 2 + (kind == "swiss")
