"""A tournament with real cards on a small phone: its pads, its bracket and its names."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser import checks
from tests.browser.legibility import ALIKE, expect_told_apart, large_text
from tests.browser.table import sign_in
from tests.games.tournaments.helpers import Cup
from tests.support.callers import Caller, ok, sign_up
from tests.support.server import wait_for

NAMES = "\n".join([*ALIKE, "Ana Rodríguez Fernández"])
MIDDLES = """(columns) => columns.map((column) => [...column.querySelectorAll(".tie")]
    .map((tie) => tie.getBoundingClientRect()).map(({ y, height }) => y + height / 2))"""


def room(server, kind):
    organiser = sign_up(server)
    ok(organiser.patch("me/", {"language": "es"}))
    cup = Cup(kind, 0, organiser, in_person=True, names=NAMES, rules={"hands": 1}).start()
    wait_for(cup.open_tables)
    return cup


def test_a_table_and_its_organiser_see_that_a_pad_is_not_taken(new_page, server):
    cup, phone, desk = room(server, "swiss"), new_page(), new_page()
    table = wait_for(cup.open_tables)[0]
    phone.goto(table["table_url"])
    expect(phone.get_by_role("link", name="Nombres y reglas")).to_have_count(0)
    phone.get_by_text("¿Quién reparte primero?").tap()
    phone.get_by_role("button", name=table["players"][1]).tap()
    expect(phone.locator("#standing")).to_contain_text(f"Reparte {table['players'][1]}")
    sign_in(desk, cup.organiser)
    desk.goto(cup.page)

    ok(cup.rule(table, [2, 1]))
    ok(Caller(server=server).post(f"scorepads/{table['pad_key']}/hands/", {"points": [1, 9]}), 201)
    expect(phone.get_by_role("alert")).to_contain_text("El torneo no cuenta este anotador")
    expect(desk.locator("#round")).to_contain_text("Su anotador dice otra cosa")
    checks.expect_usable(phone)
    checks.expect_usable(desk)
    ok(cup.rule(table, [1, 2]))
    expect(phone.locator("#not-taken")).to_be_hidden()


def test_the_bracket_of_five_has_each_table_between_the_two_that_lead_to_it(new_page, server):
    page, cup = new_page(), room(server, "knockout")
    page.goto(f"{cup.page}?invite={cup.invite}")
    columns = page.locator(".bracket > div").evaluate_all(MIDDLES)
    assert [*map(len, columns)] == [4, 2, 1]
    for ties, following in pairwise(columns):
        between = [(a + b) / 2 for a, b in zip(ties[::2], ties[1::2], strict=True)]
        assert following == pytest.approx(between, abs=1)


@pytest.mark.parametrize(
    ("kind", "part"), [("knockout", "#bracket .bracket > :first-child"), ("swiss", "#cross-table")]
)
def test_names_are_told_apart_also_with_large_text(new_page, server, kind, part):
    page, cup = new_page(), room(server, kind)
    page.goto(f"{cup.page}?invite={cup.invite}")
    for percent in (100, 150, 200):
        with large_text(page, percent):
            assert checks.sideways_scroll(page) == []
            for section in (part, "#standings tbody"):
                expect_told_apart(page, f"{section} .short-name", 5, scroll_to=section)
