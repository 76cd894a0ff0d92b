import re

from playwright.sync_api import expect

from games.history.templatetags.scores import signed
from tests.browser import checks
from tests.browser.table import TablePage
from tests.support.callers import PASSWORD, Caller, ok, sign_up
from tests.support.contests import Duel
from tests.support.games import Match


def look(page):
    """These pages need a game played out, which the tour of every page does not have."""
    checks.expect_usable(page)
    assert checks.small_targets(page) == []


class Visitor(Caller):
    """Calls the API as whoever a browser is."""

    def __init__(self, page, server):
        super().__init__(server=server)
        cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
        self.http.cookies.update(cookies)
        self.http.headers["X-CSRFToken"] = cookies["csrftoken"]


def finish_the_game(page, server):
    page.wait_for_selector("#felt")
    match = Match.resume(page.url.split("/")[-2], Visitor(page, server))
    match.play_to_the_end()
    TablePage(page, match).catch_up()
    expect(page.locator("#ending-title")).to_contain_text("Tu ventaja: ")
    page.get_by_role("link", name="Ver mi resultado").click()


def test_a_duel_goes_from_one_guest_to_another_and_ends_in_a_return_match(new_page, server):
    ana = new_page(permissions=["clipboard-read", "clipboard-write"])
    ana.goto("/")
    ana.get_by_role("link", name="Amigos").click()
    ana.get_by_role("link", name="Empezar un reto").click()
    # A contest would ignore these.
    expect(ana.get_by_label("Límite de puntos")).to_be_hidden()
    expect(ana.get_by_text("Partida corta")).to_have_count(0)
    ana.get_by_role("radio", name="1", exact=True).check()
    ana.get_by_label("¿Cómo te llaman?").fill("Ana")
    ana.get_by_role("button", name="Empezar un reto").click()
    finish_the_game(ana, server)
    ana.get_by_role("button", name="Copiar el texto").click()
    expect(ana.get_by_role("button", name="Copiado")).to_be_visible()
    expect(ana.locator("#standings li")).to_have_count(4)
    look(ana)

    luis = new_page()
    luis.goto(ana.evaluate("navigator.clipboard.readText()").split()[-1])
    expect(luis.get_by_text("¿Lo mejoras con las mismas cartas?")).to_be_visible()
    luis.get_by_label("¿Cómo te llaman?").fill("Luis")
    luis.get_by_role("button", name="Jugar estos repartos").click()
    finish_the_game(luis, server)

    # Ana's page has not been loaded again.
    expect(ana.locator("#entrants")).to_have_text("5")
    ana.get_by_role("link", name="Luis").click()
    expect(ana.get_by_text("Esta mano fue exactamente igual")).to_be_visible()
    look(ana)

    luis.get_by_role("button", name="Revancha").click()
    luis.wait_for_selector("#felt")
    ana.goto("/notifications/")
    ana.get_by_role("link", name="Luis (invitado) quiere la revancha").click()
    expect(ana.get_by_role("button", name="Jugar estos repartos")).to_be_visible()


def test_the_daily_deals_are_one_tap_from_the_home_page_and_list_everyone(new_page, server):
    daily = Duel.of(ok(Caller(server=server).get("contests/daily/")))
    for _ in range(11):
        daily.resign(sign_up(server))
    page = new_page()
    page.goto("/contests/daily/")
    page.get_by_role("button", name="Ver más").click()
    expect(page.locator("#standings li")).to_have_count(14)
    page.goto("/")
    expect(page.get_by_role("button", name="Jugar ya contra un bot")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Jugar el reto de hoy").click()
    expect(page.locator("#hand .held")).to_have_count(7)


def test_a_result_left_open_shows_and_shares_the_present_figures(new_page, server):
    duel = Duel(sign_up(server))
    page = new_page()
    page.add_init_script("navigator.share = async ({ text }) => (window.shared = text)")
    page.goto(f"/{duel.path}?invite={duel.invite}")
    page.get_by_role("button", name="Jugar estos repartos").click()
    finish_the_game(page, server)
    expect(page.locator("#entrants")).to_have_text("4")
    expect(page.locator("#par-awaited")).to_have_count(0)
    for _ in range(3):
        duel.enter(sign_up(server)).play_to_the_end()
    expect(page.locator("#entrants")).to_have_text("7")
    result = ok(Visitor(page, server).get(f"{duel.path}result/"))
    average = f"{abs(result['field']):.1f}".replace(".", ",")
    expect(page.locator("#average")).to_contain_text(average)
    expect(page.locator("[data-average]")).to_contain_text(average)
    page.get_by_role("button", name="Compartir").click()
    shared = page.evaluate("window.shared")
    assert f"puesto {result['rank']} de 7" in shared
    page.reload()
    expect(page.locator("#share")).to_have_value(shared)
    for address in (
        "/games/",
        f"/players/{ok(Visitor(page, server).get('me/'))['username']}/games/",
    ):
        page.goto(address)
        expect(page.get_by_role("link", name=re.compile("Reto de ")).first).to_contain_text(" de 7")
        look(page)


def test_the_table_warns_of_closing_and_signing_in_says_which_game_counts(new_page, server):
    ana = sign_up(server)
    ok(ana.patch("me/", {"language": "es"}))
    duel = Duel(ana, closes_in=20 * 60)
    duel.resign(ana)
    page = new_page()
    page.goto(f"/{duel.path}?invite={duel.invite}")
    page.get_by_role("button", name="Jugar estos repartos").click()
    expect(page.locator("#closing-time")).to_contain_text("Se cierra en")
    expect(page.locator("#closing-time")).to_be_in_viewport(ratio=1)
    finish_the_game(page, server)
    page.goto(f"/login/?next=/{duel.path}")
    page.locator("[name=login]").fill(ana.username)
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[name=password]").press("Enter")
    expect(page.get_by_text("Cuenta la partida que empezaste primero")).to_have_count(1)
    expect(page.get_by_text("No llegaste al final")).to_be_visible()
    # Ana resigned, so the standings lead to no game.
    expect(page.locator("#standings li")).to_have_count(4)
    expect(page.locator("#standings a")).to_have_count(0)


def test_the_replay_of_a_contests_game_ends_with_its_margin(new_page, server):
    ana = sign_up(server)
    ok(ana.patch("me/", {"language": "es"}))
    duel = Duel(ana)
    match = duel.enter(ana)
    match.play_to_the_end()
    margin = ok(ana.get(f"{duel.path}result/"))["margin"]
    closing = f"Contest.objects.filter(pk={duel.id!r}).update(closing_due_at=None)"
    server.run("shell", "-c", closing)
    page = new_page()
    page.goto(f"/login/?next=/games/{match.id}/replay/?move=9999")
    page.locator("[name=login]").fill(ana.username)
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[name=password]").press("Enter")
    expect(page.locator(".replay-end h2")).to_have_text(f"Ventaja: {signed(margin)}")
    expect(page.locator(".replay-end .badge")).to_have_count(0)


def test_an_open_page_drops_a_result_that_is_struck_out(new_page, server):
    cheat = sign_up(server)
    duel = Duel(cheat)
    game = duel.resign(cheat).id
    page = new_page()
    page.goto(f"/{duel.path}?invite={duel.invite}")
    expect(page.locator("#standings li")).to_have_count(4)
    strike = f"listing.relist(Entry.objects.get(game={game!r}).pk, struck_out=True)"
    server.run("shell", "-c", f"from games.contests import listing; {strike}")
    expect(page.locator("#standings li")).to_have_count(3)
    expect(page.locator(f"[data-game='{game}']")).to_have_count(0)
