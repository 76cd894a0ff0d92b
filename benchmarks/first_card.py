"""The time from opening a game's link until a tap on the stock is sent and the cards are drawn.

Chromium is a slow phone: 150 ms, 1.6 Mbit/s and half the CPU. The reference is a static page of
the same cards, from the same server. Sites and pages take turns, so that all meet the same load.
"""

import argparse
import statistics
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.harness.servers import HOST, ROOT, load_average, our_server
from tests.browser.chromium import PHONE, launch

NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1.6e6 / 8,
    "uploadThroughput": 750e3 / 8,
}
PASSWORD = "a benchmark's own"
REFERENCE = "/static/cards.html"

# It taps as soon as the stock takes taps, and notes when a move leaves and the cards have a shape.
WATCHER = """
localStorage["reach.asked"] = 1e15;
const send = fetch;
let sent;
window.fetch = (url, options) => {
  if (String(url).endsWith("/moves/")) sent ??= performance.now();
  return send(url, options);
};
window.measured = new Promise((resolve) => {
  let drawn;
  const timer = setInterval(() => {
    const cards = [...document.querySelectorAll("#hand use")];
    if (cards.length >= 7 && cards.every((card) => card.getBBox().width)) {
      drawn ??= performance.now();
    }
    if (!sent && document.querySelector("#felt[data-step=draw]")) stock.click();
    if (!drawn || (!sent && document.querySelector("#felt"))) return;
    clearInterval(timer);
    const ms = Math.max(drawn, sent ?? 0);
    const asked = performance.getEntries().filter((one) => one.transferSize && one.startTime < ms);
    resolve([ms, asked.length, asked.reduce((sum, one) => sum + one.transferSize, 0) / 1000]);
  }, 10);
});
"""


class Site:
    def __init__(self, checkout: Path, stack: ExitStack) -> None:
        data_dir = stack.enter_context(TemporaryDirectory())
        with our_server(data_dir, checkout=checkout):
            self._write_reference(Path(data_dir))
        # A server reads its static files when it starts.
        server = stack.enter_context(our_server(data_dir, checkout=checkout))
        self.url = f"http://{HOST}:{server.port}"
        self._http = httpx.Client(base_url=self.url, trust_env=False, timeout=60)
        self._tokens = [
            self._post("accounts/", None, username=name, password=PASSWORD)["token"]
            for name in ("ana", "luis")
        ]
        self.cookies = self._sign_in("ana")

    def waiting_game(self) -> str:
        """The address of a new correspondence game in which Ana has to draw."""
        ana, luis = self._tokens
        game = self._post("games/", ana, seats=2, turn_seconds=86400)["id"]
        view = self._post(f"games/{game}/join/", luis)
        while view["turn"] == view["you"]["seat"]:
            move = {"type": "draw", "source": "stock"}
            if view["phase"] == "discard":
                move = {"type": "discard", "card": view["you"]["drawn"]}
            view = self._post(f"games/{game}/moves/", luis, **move, version=view["version"])
        return f"/games/{game}/"

    def _post(self, path: str, token: str | None, **body: object) -> Any:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        answer = self._http.post(f"/api/v1/{path}", json=body, headers=headers)
        assert answer.is_success, answer.text
        return answer.json()

    def _sign_in(self, name: str) -> list[Any]:
        with httpx.Client(base_url=self.url, trust_env=False, timeout=60) as browser:
            browser.get("/login/")
            token = browser.cookies["csrftoken"]
            fields = {"login": name, "password": PASSWORD, "csrfmiddlewaretoken": token}
            assert browser.post("/login/", data=fields).is_redirect
            return [{"name": k, "value": v, "url": self.url} for k, v in browser.cookies.items()]

    @staticmethod
    def _write_reference(data_dir: Path) -> None:
        [deck] = (data_dir / "static/img").glob("deck.*.svg")
        cards = "".join(
            f'<svg viewBox="0 0 200 310" width="44"><use href="img/{deck.name}#card-{code}"/></svg>'
            for code in ("1o", "2c", "3e", "7b", "10o", "11c", "12e", "5b", "back")
        )
        page = f'<!doctype html><meta name="viewport" content="width=360"><p id="hand">{cards}'
        (data_dir / REFERENCE.lstrip("/")).write_text(page)


def slow_phone(browser: Browser, site: Site) -> Page:
    context = browser.new_context(base_url=site.url, locale="es", **PHONE)
    context.add_cookies(site.cookies)
    context.add_init_script(WATCHER)
    page = context.new_page()
    devtools = context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", NETWORK)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 2})
    return page


def visit(page: Page, path: str) -> list[float]:
    """Milliseconds, requests and kilobytes."""
    page.goto(path, wait_until="commit")
    measured = page.evaluate("measured")
    page.wait_for_load_state("networkidle")
    page.goto("about:blank")
    return measured


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--beside", type=Path, help="another checkout, to measure in the same run")
    options = parser.parse_args()
    results = defaultdict(list)
    with ExitStack() as stack, sync_playwright() as playwright:
        sites = {path: Site(path, stack) for path in filter(None, [ROOT, options.beside])}
        browser = launch(playwright)
        for _ in range(options.rounds):
            for path, site in sites.items():
                for name, address in ("game", site.waiting_game), ("static", lambda: REFERENCE):
                    page = slow_phone(browser, site)
                    for cache in ("empty cache", "later visit"):
                        results[path.name, name, cache].append(visit(page, address()))
                    page.context.close()
    for (checkout, name, cache), visits in results.items():
        ms, requests, size = map(statistics.median, zip(*visits, strict=True))
        print(
            f"{checkout:<12}{name:<8}{cache} {ms:6.0f} ms {requests:4.0f} requests {size:4.0f} kB"
        )
    print(load_average())


if __name__ == "__main__":
    main()
