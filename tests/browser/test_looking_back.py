"""The replay, the score sheet, the history and the check of the deals, in a browser."""

import copy
import json
import re

import pytest
from playwright.sync_api import expect

from games.history.verifier import command
from tests.browser.checks import expect_usable
from tests.browser.table import sign_in
from tests.browser.test_table_screen import serious_faults
from tests.games.history.conftest import record_of
from tests.support.callers import ok, sign_up, unique_name
from tests.support.games import Match
from tests.support.server import ROOT

VECTORS = json.loads(
    re.search(r"```json(.*?)```", (ROOT / "docs/programmer/shuffle.md").read_text(), re.S)[1]
)
REDO_STREAMS = """async ({ secret, streams }) => {
    const { below, seedHash, shuffled, words } = await import("/static/history/shuffle.js");
    const redo = async (vector) => {
        const { nonces, label, cards } = vector, source = { seed: secret, nonces };
        if (cards) {
            const order = await shuffled(source, label, cards.split(" "));
            return { nonces, label, cards, shuffled: order.join(" ") };
        }
        const stream = words(source, label), first = [];
        while (first.length < 10) first.push((await stream.next()).value);
        const dealer = await below(words(source, label), nonces.length);
        return { nonces, label, words: first, dealer };
    };
    const redone = await Promise.all(streams.map(redo));
    return { secret, seed_hash: await seedHash(secret), streams: redone };
}"""


@pytest.fixture(scope="module")
def match(server):
    """Four seats with jokers: a reshuffle, a showdown, and then everyone else resigns."""
    players = [sign_up(server, unique_name(stem)) for stem in ("María", "Íñigo", "Luis", "Pepa")]
    rules = {"chinchon": -25, "limit": 200}
    match = Match(*players, preset="rioplatense", rules=rules, nonce="año")
    while match.pass_turn()["stock"] > 1:
        pass
    match.pass_turn()
    match.play_until(lambda view: view["last_showdown"])
    ok(match.move(match.on_turn, {"type": "draw", "source": "discard"}), 201)
    for _ in players[1:]:
        match.resign(match.on_turn)
    return match


def check_deals(page, match):
    page.goto(f"/games/{match.id}/deals/")
    page.wait_for_selector("[data-verdict]")
    return page.get_attribute("#deals", "data-verdict"), page.inner_text("#findings")


def test_the_browsers_shuffle_gives_the_documented_vectors(new_page, match):
    page = new_page()
    page.goto(f"/games/{match.id}/sheet/")
    assert page.evaluate(REDO_STREAMS, VECTORS) == VECTORS


def test_the_deals_check_out_and_tampered_ones_do_not(new_page, match, tmp_path):
    page, record = new_page(language="en", service_workers="block"), record_of(match)
    verdict, findings = check_deals(page, match)
    assert verdict == "passed"
    assert f"{sum('stream' in event for event in record['events'])} shuffles" in findings
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the record").click()
    assert command.main([str(download.value.path())]) == command.VERIFIED

    def first(events, kind):
        return next(event for event in events if event["type"] == kind)

    page.route("**/record/", lambda route: route.fulfill(json=forged))
    for tamper in [
        lambda forged: forged.update(seed="0" * 64),
        lambda forged: forged.update(seed_hash="0" * 64),
        lambda forged: forged["nonces"].reverse(),
        lambda forged: forged["events"].clear(),
        lambda forged: first(forged["events"], "dealt")["hands"].reverse(),
        lambda forged: first(forged["events"], "drew").update(
            card=forged["events"][1]["discard_top"]
        ),
        lambda forged: first(forged["events"], "reshuffled")["stock_order"].reverse(),
        lambda forged: first(forged["events"], "resigned")["returned"].reverse(),
        lambda forged: first(forged["events"], "showdown")["players"][1]["loose"].append("1o"),
    ]:
        forged = copy.deepcopy(record)
        tamper(forged)
        assert check_deals(page, match)[0] == "failed"


def test_a_record_that_is_cut_short_does_not_check_out(new_page, match):
    page, record = new_page(language="en", service_workers="block"), record_of(match)
    events, end = record["events"], record["events"][-1]
    page.route("**/record/", lambda route: route.fulfill(json=forged))
    for changes in [
        {"events": events[:2]},
        {"events": events[:-1]},
        {"events": events[:-1], "version": len(events) - 1},
        {"events": [*events[:-2], end]},
        {"events": [*events[:4], end | {"number": 5}], "version": 5},
        {"events": [*events[:4], end | {"number": 5, "reason": "no_people"}], "version": 5},
        {"events": [*events[:4], end | {"number": 5, "type": "cancelled"}], "version": 5},
    ]:
        forged = record | changes
        verdict, findings = check_deals(page, match)
        assert (verdict, "The record is incomplete" in findings) == ("failed", True)


def test_a_game_that_ended_with_only_bots_left_checks_out(new_page, server):
    match = Match(sign_up(server), bots=["easy", "easy"])
    match.resign(match.players[0])
    assert check_deals(new_page(), match)[0] == "passed"


def test_a_game_of_eight_checks_out_and_has_a_line_each_on_its_sheet(new_page, server):
    rules = {"chinchon": -25, "limit": 200, "starter_cards": 8}
    match = Match(*(sign_up(server) for _ in range(8)), preset="rioplatense", rules=rules)
    match.play_until(lambda view: view["last_showdown"])
    for _ in range(7):
        match.resign(match.on_turn)
    page = new_page()
    assert check_deals(page, match)[0] == "passed"
    page.goto(f"/games/{match.id}/sheet/")
    expect_usable(page)
    lines = "all => all.map((cell) => cell.getBoundingClientRect().y)"
    names, totals = (
        page.locator(f"{part} tr > *").evaluate_all(lines) for part in ("thead", "tfoot")
    )
    assert names == totals == sorted(set(names))


def test_the_check_knows_my_nonce_and_the_hash_that_i_saw(new_page, server):
    page, me = new_page(language="en"), sign_up(server)
    match = Match(sign_up(server), seats=2)
    sign_in(page, me)
    page.goto(f"/games/{match.id}/")
    page.get_by_role("button", name="Sit down").click()
    page.wait_for_selector("#felt")
    match.resign(match.players[0])
    page.locator("#ending").get_by_text("Score sheet").click()
    page.get_by_role("link", name="Deals", exact=True).click()
    expect(page.locator("#findings .passed")).to_have_count(4)
    expect(page.locator("#findings")).to_contain_text("this browser gave when you sat down")

    noted = json.dumps([[match.id, "0" * 64]])
    page.evaluate(
        "noted => { localStorage.clear(); localStorage['chinchon.seed-hashes'] = noted }", noted
    )
    verdict, findings = check_deals(page, match)
    assert verdict == "failed"
    assert "not one that this browser remembers" in findings


def test_the_replay_steps_by_key_and_tap_and_links_to_any_move(new_page, match):
    events, page = record_of(match)["events"], new_page()
    showdown = next(event["number"] for event in events if event["type"] == "showdown")
    board = page.locator("#board")

    def at(number):
        expect(board).to_have_attribute("data-move", str(number))

    page.goto(f"/games/{match.id}/replay/")
    at(2)
    for seat, hand in enumerate(events[1]["hands"]):
        cards = board.locator(f"[data-seat='{seat}'] [data-card]").all()
        assert sorted(card.get_attribute("data-card") for card in cards) == sorted(hand)
    page.get_by_label("Jugada siguiente").tap()
    expect(board.locator(".moved")).to_have_attribute("data-card", events[2]["card"])
    board.tap(position={"x": 300, "y": 100})
    at(4)
    board.tap(position={"x": 30, "y": 100})
    at(3)
    page.keyboard.press("End")
    expect(board).to_contain_text("Gana")
    page.keyboard.press("Home")
    at(2)
    page.locator("#seek").fill(str(showdown))
    expect(board.locator(".showdown-player")).to_have_count(4)
    page.wait_for_url(f"**/?move={showdown}")
    page.reload()
    at(showdown)

    page.context.set_offline(True)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#caption")).to_contain_text("conexión")
    page.context.set_offline(False)
    page.keyboard.press("ArrowRight")
    at(showdown + 1)
    page.errors[:] = [error for error in page.errors if "DISCONNECTED" not in error]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_fits_a_phone_and_is_accessible(new_page, match, scheme):
    page, game = new_page(color_scheme=scheme), f"/games/{match.id}"
    history = f"/players/{match.players[0].username}/games/"
    for path in (f"{game}/replay/?move=3", f"{game}/sheet/", f"{game}/deals/", history):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        assert serious_faults(page) == [], path
