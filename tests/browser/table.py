"""Drives the table's page as a player does: by mouse, by touch or by keyboard."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.support.callers import PASSWORD, sign_up
from tests.support.games import DRAW, Match, sensible_move

# Near the corner, which is all that shows of an overlapped card.
GRIP = {"x": 20, "y": 20}


def sign_in(page, caller):
    """Posts the sign-in form without drawing it. The browser then speaks the account's language."""
    address = reverse("account_login")
    page.request.get(address)
    token = next(one["value"] for one in page.context.cookies() if one["name"] == "csrftoken")
    form = {"login": caller.username, "password": PASSWORD, "csrfmiddlewaretoken": token}
    assert page.request.post(address, form=form, max_redirects=0).status == 302


def my_turn_with_a_bot(server, **terms):
    """A new game and its player. The easy bot answers at once, so it is always their turn."""
    me = sign_up(server)
    return Match(me, bots=["easy"], **terms), me


class TablePage:
    """`caller` is who sits at it, or None for a visitor. `by` is "mouse", "touch" or "keys"."""

    def __init__(self, page, match, caller=None, *, by="mouse", query=""):
        self.page, self.match, self.caller, self.by = page, match, caller, by
        self.address = f"/games/{match.id}/"
        self.felt = page.locator("#felt")
        self.cards = page.locator('#hand .held:not([data-card="back"])')
        if caller and page.url == "about:blank":
            sign_in(page, caller)
        self.open(query)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def open(self, query=""):
        self.page.goto(self.address + query)
        expect(self.felt).to_have_attribute("data-settled", "true")

    @property
    def hand(self):
        """The codes of my cards, in the order on screen."""
        return self.cards.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def card(self, code):
        return self[f'#hand [data-card="{code}"]']

    def seat(self, number):
        return self[f'.seat[data-seat="{number}"]']

    def catch_up(self):
        """Waits until the page shows the server's view, putting sheets away. Returns the view."""
        view = self.match.view(self.caller)
        shown = f'#felt[data-version="{view["version"]}"][data-settled="true"]'
        sheet = ":is(#showdown-sheet, #recap-sheet):modal"
        while True:
            self.page.wait_for_selector(f"{shown}, {sheet}", state="attached")
            if not self[sheet].count():
                return view
            self.press(self[f"{sheet} form button"].last)

    def press(self, target):
        if self.by == "keys":
            self._reach(target)
            self.page.keyboard.press("Enter")
        elif self.by == "touch":
            target.tap(position=GRIP)
        else:
            target.click(position=GRIP)

    def play(self, move):
        """Makes a move of the API through the page, and waits for the server's answer."""
        with self.page.expect_response("**/moves/") as answer:
            self.start(move)
        assert answer.value.status == 201, answer.value.text()

    def start(self, move):
        if move["type"] == "draw":
            self.press(self[f"#{move['source']}"])
            return
        self.press(self.card(move["card"]).first)
        self.press(self["#close" if move["type"] == "close" else "#throw"])
        if move.get("warning") in ("loses", "out"):
            self.press(self["#close-confirm"])

    def play_move(self):
        """A sensible move, which it returns."""
        move = sensible_move(self.catch_up())
        self.play(move)
        return move

    def drag(self, source, target):
        box, goal = source.bounding_box(), target.bounding_box()
        x, y = box["x"] + GRIP["x"], box["y"] + GRIP["y"]
        across = goal["x"] + goal["width"] / 2 - box["x"] - box["width"] / 2
        down = goal["y"] + goal["height"] / 2 - box["y"] - box["height"] / 2
        path = [(x + across * step / 4, y + down * step / 4) for step in range(5)]
        (self._swipe if self.by == "touch" else self._drag_mouse)(path)

    def open_menu(self):
        if not self["#table-panel"].is_visible():
            self.press(self["#panel-open"])

    def _drag_mouse(self, path):
        self.page.mouse.move(*path[0])
        self.page.mouse.down()
        for point in path[1:]:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def _swipe(self, path):
        # Playwright can only tap, so the finger is moved through Chromium's own protocol.
        chromium = self.page.context.new_cdp_session(self.page)
        for step, (x, y) in enumerate(path):
            touch = {"type": "touchMove" if step else "touchStart"}
            chromium.send("Input.dispatchTouchEvent", touch | {"touchPoints": [{"x": x, "y": y}]})
        # A finger lifted at speed starts a fling, and Chromium spends the next tap on stopping it.
        self.page.wait_for_timeout(200)
        chromium.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        chromium.detach()

    def _reach(self, target):
        """Moves the focus to an element with the arrows and Tab alone."""
        key_towards = """target => {
            const focused = document.activeElement;
            const together = [".held", ".pile"].some(k => target.matches(k) && focused.matches(k));
            return focused === target ? null : together ? "ArrowRight" : "Tab";
        }"""
        for _ in range(60):
            if not (key := target.evaluate(key_towards)):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"the keyboard cannot reach {target}")


class SeriesPage(TablePage):
    """The page of several hands at once, on a phone. `match` is the hand on screen."""

    def __init__(self, page, series, caller=None, *, query=""):
        self.hands = series.hands
        super().__init__(page, series, caller, by="touch", query=query)

    def link(self, number):
        return self["#strip a"].nth(number - 1)

    def show(self, number):
        self.link(number).tap()
        self.expect_hand(number)

    def expect_hand(self, number):
        self.match = self.hands[number - 1]
        expect(self.felt).to_have_attribute("data-game", self.match.id)
        expect(self.link(number)).to_have_attribute("aria-current", "true")
        expect(self.page).to_have_url(f"/games/{self.match.id}/{'?hand=1' * (number == 1)}")

    def pass_turn(self):
        self.catch_up()
        self.play(DRAW)
        self.play({"type": "discard", "card": self.catch_up()["you"]["drawn"]})
