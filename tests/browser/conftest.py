import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import DESKTOP, NO_PIXELS, PHONE, NoChromium, launch
from tests.browser.club import Club
from tests.support.receivers import Receiver
from tests.support.server import SEEDED, Server

# A test taps faster than anyone could mean to, so each touch is dated a minute late.
UNHURRIED = """Object.defineProperty(PointerEvent.prototype, "timeStamp", { get() {
    return Reflect.get(Event.prototype, "timeStamp", this) + (this.type === "pointerdown") * 6e4;
} })"""
# Otherwise the table of each new slow game opens with "Shall we let you know?".
ASKED_ALREADY = 'location.host && (localStorage["reach.asked"] = 1e15)'


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright, NO_PIXELS)
        except NoChromium as missing:
            pytest.skip(str(missing))
        expect.set_options(timeout=20_000)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    with Receiver() as hook, Server(folder, SEEDED, CHINCHON_ALLOWED_HOOKS=hook.origin) as server:
        yield Club(server, hook.origin)


@pytest.fixture
def new_page(browser, server):
    """Opens a browser of its own. The test fails on any error in its console.

    A test that expects one (a refused request, a lost connection) clears `page.errors`.
    """
    pages = []

    def open_page(
        *, phone=True, language="es", site=server, double_taps=False, asks=False, **options
    ):
        options = {**(PHONE if phone else DESKTOP), "reduced_motion": "reduce", **options}
        page = browser.new_context(base_url=site.url, locale=language, **options).new_page()
        if not double_taps:
            page.context.add_init_script(UNHURRIED)
        if not asks:
            page.context.add_init_script(ASKED_ALREADY)
        page.errors = []
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
        pages.append(page)
        return page

    yield open_page
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert errors == []
