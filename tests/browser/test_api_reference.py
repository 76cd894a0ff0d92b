"""The API's page under the site's content security policy, and a call from another site."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.support.callers import sign_up
from tests.support.receivers import Receiver


def signed_in_page(new_page, server, **options):
    player, page = sign_up(server), new_page(**options)
    name, value = player.site_cookie().split("=")
    page.context.add_cookies([{"name": name, "value": value, "url": server.url}])
    return player, page


def test_a_call_can_be_tried_from_the_reference(new_page, server):
    player, page = signed_in_page(new_page, server)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/account/tokens/")
    page.get_by_role("link", name="Referencia de la API").click()
    page.locator("#operations-tag-Tables").click()
    route = page.locator("#operations-Tables-createGame")
    route.locator(".opblock-summary-control").click()
    expect(route).to_contain_text("idempotency_mismatch")
    route.get_by_role("button", name="Try it out").click()
    route.get_by_role("button", name="Execute").click()
    answer = route.locator(".live-responses-table")
    expect(answer).to_contain_text("201")
    expect(answer).to_contain_text(player.username)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert [url for url in asked if not url.startswith(server.url)] == []


def test_the_only_box_under_authorize_takes_a_token(new_page, server):
    player, page = sign_up(server), new_page(phone=False)
    page.goto(reverse("api-reference"))
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill(player.token)
    page.locator(".modal-ux .authorize").click()
    page.locator(".modal-ux .btn-done").click()
    page.locator("#operations-tag-Tables").click()
    route = page.locator("#operations-Tables-createGame")
    route.locator(".opblock-summary-control").click()
    route.get_by_role("button", name="Try it out").click()
    route.get_by_role("button", name="Execute").click()
    expect(route.locator(".live-responses-table")).to_contain_text(player.username)


def test_a_page_of_another_origin_can_use_a_token_but_not_the_cookie(new_page, server):
    player, page = signed_in_page(new_page, server)
    ask = """([url, options]) => fetch(url, options).then((answer) => answer.json())
        .then((body) => body.username ?? body.code, () => "blocked")"""
    me = f"{server.url}/api/v1/me/"
    with Receiver() as other_site:
        other_site.headers = {"Content-Type": "text/html"}
        page.goto(other_site.origin)
        with_token = {"headers": {"Authorization": f"Bearer {player.token}"}}
        assert page.evaluate(ask, [me, with_token]) == player.username
        assert page.evaluate(ask, [me, {"credentials": "include"}]) == "blocked"
    page.errors.clear()
