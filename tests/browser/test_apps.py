"""The guide's web app, served from another origin, from registering it to disconnecting it."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.accounts.oauth.support import CHALLENGE, register
from tests.accounts.oauth.test_real_clients import GUIDE
from tests.browser.table import sign_in
from tests.browser.test_accounts import follow
from tests.support.callers import PASSWORD, sign_up, unique_name
from tests.support.games import Match
from tests.support.receivers import Receiver


class OtherSite(Receiver):
    page = ""

    def answer(self, handler):
        head = b"HTTP/1.0 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n"
        handler.wfile.write(head + self.page.encode())


def test_the_guides_page_signs_in_and_follows_a_socket_until_it_is_disconnected(new_page, server):
    developer, page, ana = new_page(phone=False), new_page(), sign_up(server, language="es")
    with OtherSite() as site:
        sign_in(developer, sign_up(server, language="es"))
        developer.goto("/account/apps/")
        developer.get_by_label("Nombre de la aplicación").fill("Mesa camilla")
        developer.get_by_label("Direcciones de vuelta").fill("http://127.0.0.1/")
        developer.get_by_role("button", name="Registrar la aplicación").click()
        client_id = developer.locator("#client-id").inner_text()
        module = re.search(r"```js\n(.*?)```", GUIDE, re.DOTALL)[1]
        settings = f'const SITE = "{server.url}", CLIENT_ID = "{client_id}";'
        site.page = f'<script type="module">{settings}{module}</script>'

        page.goto(site.origin, wait_until="commit")
        page.get_by_label("Nombre o correo").fill(ana.username)
        page.locator("input[name=password]").fill(PASSWORD)
        page.locator("input[name=password]").press("Enter")
        expect(page.get_by_role("heading", level=1)).to_contain_text("Mesa camilla")
        addresses = []
        page.on("websocket", lambda socket: addresses.append(socket.url))
        page.get_by_role("button", name="Permitir", exact=True).click()
        Match(ana, sign_up(server)).resign(ana)
        expect(page.locator("body")).to_contain_text("game_over")
        assert addresses[-1] == f"ws://127.0.0.1:{server.port}/ws/v1/me/"

        account = page.context.new_page()
        account.goto("/account/connected/")
        account.get_by_role("button", name="Desconectar").click()
        expect(page.locator("body")).to_contain_text("closed 4401")


@pytest.mark.parametrize("way", ["sign in", "sign up", "change account"])
def test_signing_in_in_a_popup_returns_to_its_opener(new_page, server, way):
    ana, page = sign_up(server, language="en"), new_page(phone=False)
    with OtherSite() as site:
        site.page = """<script>
            opener?.postMessage(location.search, location.origin);
            onmessage = ({ data }) => document.body.append(data);
        </script><body></body>"""
        query = {
            "response_type": "code",
            "client_id": register(ana, redirect_uris=["http://127.0.0.1/"])["client_id"],
            "redirect_uri": f"{site.origin}/",
            "code_challenge": CHALLENGE,
            "code_challenge_method": "S256",
        }
        if way == "change account":
            sign_in(page, sign_up(server))
        page.goto(site.origin)
        with page.expect_popup() as opened:
            link = f"{server.url}/oauth/authorize/?{urlencode(query)}"
            page.evaluate("(link) => void open(link, 'oauth', 'popup')", link)
        popup = opened.value
        popup.locator("footer summary").click()
        popup.get_by_role("button", name="English").click()
        popup.locator("footer summary").click()
        popup.get_by_role("button", name="Dark").click()
        if way == "sign up":
            follow(popup, "I have forgotten my password")
            follow(popup, "Back to signing in")
            follow(popup, "Create an account")
            popup.get_by_label("Player name").fill(unique_name())
        else:
            if way == "change account":
                follow(popup, "Change account")
            popup.get_by_label("Name or e-mail").fill(ana.username)
        popup.locator("input[name=password]").fill(PASSWORD)
        popup.locator("input[name=password]").press("Enter")
        popup.locator("button[name=allow]").click()
        expect(page.locator("body")).to_contain_text("code=")
    for other in ("/login/", "/account/?next=/oauth/authorize/"):
        assert page.request.get(other).headers["cross-origin-opener-policy"] == "same-origin"
