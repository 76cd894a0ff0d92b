"""Makes the README's pictures from the real site: `python -m scripts.screenshots`.

It starts a server on a temporary folder, plays some games there and photographs them in Chromium.
"""

import io
import os
import tempfile
from pathlib import Path

import django
from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import Browser, Page, sync_playwright

from scripts.messages import ROOT

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
django.setup()

from tests.browser.chromium import DESKTOP, PHONE, launch  # noqa: E402
from tests.browser.table import TablePage  # noqa: E402
from tests.support.callers import Caller, sign_up  # noqa: E402
from tests.support.games import Match  # noqa: E402
from tests.support.server import Server  # noqa: E402

IMAGES = ROOT / "docs" / "images"
NAMES = ("Lucía", "Mateo", "Carmen", "Íñigo")
PHONE_SCALE = 1.25
GAP, CORNER = 24, 22
CLEAR = 255


def photo(page: Page) -> Image.Image:
    page.wait_for_load_state("networkidle")
    page.evaluate("document.activeElement.blur()")
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def side_by_side(screens: list[Image.Image]) -> Image.Image:
    width, height = screens[0].size
    row = Image.new("RGBA", (len(screens) * (width + GAP) - GAP, height))
    outline = Image.new("L", (width, height))
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, width - 1, height - 1), CORNER, fill=255)
    for place, screen in enumerate(screens):
        row.paste(screen, (place * (width + GAP), 0), outline)
    return row


def save(picture: Image.Image, name: str) -> None:
    path = IMAGES / name
    # 255 colours, and one more for what is transparent.
    small = picture.convert("RGB").quantize(CLEAR, Image.Quantize.MEDIANCUT, kmeans=2)
    small.paste(CLEAR, mask=ImageOps.invert(picture.convert("RGBA").getchannel("A")))
    small.putpalette([*small.getpalette()[: 3 * CLEAR], 255, 255, 255])
    small.save(path, optimize=True, transparency=CLEAR)
    print(f"{path.relative_to(ROOT)}: {path.stat().st_size // 1000} KB")


def a_game_worth_showing(people: list[Caller]) -> Match:
    """One that is past its first hand, where someone with a meld has just drawn."""
    match = Match(*people)

    def worth_it(view: dict) -> bool:
        under_way = view["hands_scored"] and view["may_close"] and view["phase"] == "discard"
        return bool(under_way and match.view(match.on_turn)["you"]["melds"])

    return (
        match if match.play_until(worth_it)["status"] == "playing" else a_game_worth_showing(people)
    )


def take_pictures(server: Server, browser: Browser) -> None:
    def new_page(**device: object) -> Page:
        options = {"base_url": server.url, "locale": "es", "reduced_motion": "reduce"}
        context = browser.new_context(**options, **device)
        context.add_init_script('localStorage["reach.asked"] = 1e15')
        return context.new_page()

    people = [sign_up(server, name, language="es") for name in NAMES]
    finished = Match(*people[:2], rules={"hands": 1})
    finished.play_to_the_end()
    match = a_game_worth_showing(people)
    player = match.on_turn
    player.put(f"{match.path}seen/", {"version": match.view()["version"]})

    desktop = TablePage(new_page(**DESKTOP), match, player)
    save(photo(desktop.page), "table.png")

    visitor = new_page(**PHONE, device_scale_factor=PHONE_SCALE)
    visitor.goto("/")
    screens = [photo(visitor)]
    phone = TablePage(new_page(**PHONE, device_scale_factor=PHONE_SCALE), match, player)
    screens.append(photo(phone.page))
    phone["#table-panel [data-last-showdown]"].dispatch_event("click")
    screens.append(photo(phone.page))
    visitor.goto(f"/games/{finished.id}/replay/")
    for _ in range(6):
        visitor.keyboard.press("ArrowRight")
    screens.append(photo(visitor))
    save(side_by_side(screens), "phones.png")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data, Server(Path(data)) as site, sync_playwright() as pw:
        take_pictures(site, launch(pw))
