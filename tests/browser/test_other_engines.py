"""One whole hand in each of the engines that Chromium is not."""

import json
import time

import pytest
from django.urls import reverse

from tests.browser.conftest import ASKED_ALREADY
from tests.browser.engines import PATIENCE, Firefox, WebKit
from tests.support.callers import PASSWORD, sign_up
from tests.support.games import Match, sensible_move
from tests.support.server import wait_for

pytestmark = [pytest.mark.browser, pytest.mark.sqlite]

SIGN_IN = """fetch(location.href, { method: "POST", redirect: "manual", body: new URLSearchParams({
    ...%s, csrfmiddlewaretoken: document.querySelector("[name=csrfmiddlewaretoken]").value,
}) }).then(({ type }) => type)"""
# A point near the corner, once the element is there to be hit and nothing is moving.
GRIP = """((target) => {
    const moving = document.getAnimations().some(({ playState }) => playState === "running");
    if (!target || moving) return null;
    const box = target.getBoundingClientRect();
    const [x, y] = [Math.round(box.x + 20), Math.round(box.y + 20)];
    return target.contains(document.elementFromPoint(x, y)) && { x, y };
})(document.querySelector(%s))"""
SWAP = 'void modules.run("table/swap.js").swapTo(location.href) ?? null'
CARD_WIDTH = 'document.querySelector("#hand use").getBBox().width'
# site/once.js ignores a second tap for half a second after a dialog opens or closes.
ECHO_SECONDS = 0.6


def shows(engine, selector):
    return engine.evaluate(f"document.querySelector({json.dumps(selector)}) !== null")


def click(engine, selector):
    point = wait_for(lambda: engine.evaluate(GRIP % json.dumps(selector)), PATIENCE)
    press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    moves = [{"type": "pointerMove", "duration": 0, **point}, *press]
    engine.perform([{"type": "pointer", "id": "mouse", "actions": moves}])


def catch_up(engine, version):
    settled = f'#felt[data-version="{version}"][data-settled="true"]'
    wait_for(lambda: shows(engine, settled), PATIENCE)


@pytest.mark.parametrize("kind", [Firefox, WebKit])
def test_a_whole_hand_is_played(server, tmp_path, kind):
    # Closing is made easy, so that the hand is short.
    rules = {"hands": 1, "close_loose_cards": 4, "close_max": 12}
    match = Match(sign_up(server), sign_up(server), rules=rules)
    me = match.on_turn
    with kind.start(tmp_path) as engine:
        engine.visit(server.url + reverse("account_login"))
        form = json.dumps({"login": me.username, "password": PASSWORD})
        assert engine.evaluate(SIGN_IN % form) == "opaqueredirect"
        engine.evaluate(ASKED_ALREADY)
        engine.visit(f"{server.url}/games/{match.id}/")
        # The hand is played on a page that was swapped in, as the next game's is.
        engine.evaluate(SWAP)
        wait_for(lambda: shows(engine, "body[data-arrival]"), PATIENCE)
        wait_for(lambda: engine.evaluate(CARD_WIDTH), PATIENCE)
        time.sleep(ECHO_SECONDS)
        while (view := match.view(me))["status"] == "playing":
            catch_up(engine, view["version"])
            if match.on_turn is not me:
                match.play_move()
                continue
            move = sensible_move(view)
            if move["type"] == "draw":
                click(engine, f"#{move['source']}")
            else:
                click(engine, f'#hand [data-card="{move["card"]}"]')
                click(engine, "#close" if move["type"] == "close" else "#throw")
            wait_for(lambda: match.view()["version"] > view["version"], PATIENCE)
            made = match.events(me, after=view["version"])[0]
            assert made["card"] == move.get("card", made["card"])
        wait_for(lambda: shows(engine, "#showdown-sheet[open] .showdown-player"), PATIENCE)
        time.sleep(ECHO_SECONDS)
        while shows(engine, "#showdown-sheet[open]"):
            click(engine, "#showdown-sheet form .primary")
            time.sleep(ECHO_SECONDS)
        catch_up(engine, view["version"])
        assert shows(engine, "#ending:not([hidden]) .mine")
        assert shows(engine, "#old-browser[hidden]")
