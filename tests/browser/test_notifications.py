import json
import re
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from standardwebhooks import Webhook

from tests.browser.chromium import NoChromium, launch
from tests.browser.table import sign_in
from tests.support.callers import ok, sign_up
from tests.support.games import Match
from tests.support.receivers import PushDevice, Receiver
from tests.support.server import Server, wait_for

# A real subscription needs the browser maker's push service. This one points at our listener.
PUSH_SERVICE = """
const subscription = () => {
  const key = localStorage.key_used;
  if (!key) return null;
  const bytes = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt());
  return {
    options: { applicationServerKey: bytes.buffer },
    toJSON: () => JSON.parse(localStorage.replaced ?? null) ?? SUBSCRIPTION,
    unsubscribe: async () => localStorage.removeItem("key_used"),
  };
};
PushManager.prototype.getSubscription = async () => subscription();
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.key_used = applicationServerKey;
  return subscription();
};
"""  # noqa: E501


@pytest.fixture(scope="module")
def browser(browser):
    try:
        whole = launch(SimpleNamespace(chromium=browser.browser_type), shell=False)
    except NoChromium as missing:
        pytest.skip(str(missing))
    yield whole
    whole.close()


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as listening:
        yield listening


@pytest.fixture(scope="module")
def server(tmp_path_factory, receiver):
    with Server(tmp_path_factory.mktemp("site"), CHINCHON_ALLOWED_HOOKS=receiver.origin) as running:
        yield running


def visit(page, caller, path):
    sign_in(page, caller)
    page.goto(path)
    return page


def assert_usable(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_the_badge_the_title_and_the_inbox_follow_the_game(new_page, server):
    match = Match(sign_up(server), sign_up(server))
    mover, waiter = match.on_turn, match.off_turn
    page = visit(new_page(), waiter, "/notifications/")
    badge = page.locator("[data-unread]")
    expect(badge).to_have_text("•")

    match.play_turn()
    expect(badge).to_have_text("1")
    expect(page).to_have_title(re.compile(r"^\(1\) [^(]"))
    newest = page.locator("li.new a").first
    expect(newest).to_contain_text(re.compile(f"(Te toca contra|turn against) {mover.username}"))
    expect(newest).to_have_attribute("href", f"/games/{match.id}/")
    assert_usable(page)

    page.locator("[data-inbox] button").click()
    expect(badge).to_be_hidden()
    expect(page).to_have_title(re.compile(r"^[^(]"))


def test_settings_show_only_what_applies_and_are_saved(new_page, server):
    ana = sign_up(server)
    page = visit(new_page(timezone_id="America/Lima"), ana, "/notifications/settings/")
    expect(page.locator("[name=digest_hour]")).to_be_hidden()
    expect(page.locator("[name=quiet_from]")).to_be_hidden()
    page.check("[value=digest]")
    page.select_option("[name=digest_hour]", "20")
    page.check("[name=quiet]")
    page.click("[data-own-zone]")
    assert_usable(page)
    page.click(".notification-settings > button")
    expect(page.locator(".notice.success")).to_be_visible()
    saved = {"digest_hour": 20, "quiet_from": "23:00", "time_zone": "America/Lima"}
    assert saved.items() <= ok(ana.get("notifications/settings/")).items()


def test_a_site_with_no_mail_still_offers_push(new_page, tmp_path):
    with Server(tmp_path, EMAIL_URL="off") as site:
        page = new_page(site=site, permissions=["notifications"])
        visit(page, sign_up(site), "/notifications/settings/")
        expect(page.locator("[data-push=on]")).to_be_visible()
        expect(page.locator("[name=mail]")).to_have_count(0)
        page.goto("about:blank")


def test_a_device_subscribes_and_its_worker_shows_the_push(new_page, server, receiver):
    match = Match(sign_up(server), sign_up(server))
    waiter, device = match.off_turn, PushDevice(f"{receiver.origin}/device")
    page = new_page(permissions=["notifications"])
    page.add_init_script(PUSH_SERVICE.replace("SUBSCRIPTION", json.dumps(device.subscription)))
    visit(page, waiter, "/notifications/settings/")
    registrations, devtools = [], page.context.new_cdp_session(page)
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda update: registrations.extend(update["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    page.click("[data-push=on]")
    expect(page.locator("[data-push=off]")).to_be_visible()

    match.play_turn()
    [request] = wait_for(lambda: receiver.at("/device"))
    message = device.read(request)
    push = {"registrationId": registrations[0]["registrationId"], "data": json.dumps(message)}
    devtools.send("ServiceWorker.deliverPushMessage", {"origin": server.url, **push})
    [worker] = page.context.service_workers
    shown = "async () => (await registration.getNotifications()).map((n) => [n.title, n.data.url])"
    assert wait_for(lambda: worker.evaluate(shown)) == [[message["title"], f"/games/{match.id}/"]]

    # Only a person's tap may open a window, so this notes what the worker asks to open.
    opened = worker.evaluate("""async () => {
      const [notification] = await registration.getNotifications();
      return new Promise((resolve) => {
        clients.openWindow = resolve;
        dispatchEvent(new NotificationEvent("notificationclick", { notification }));
      });
    }""")
    assert opened == f"/games/{match.id}/?mine"

    [before] = waiter.read_all("push/subscriptions/")
    ok(waiter.delete(f"push/subscriptions/{before['id']}/"), 204)  # As signing out does.
    page.context.clear_cookies()
    visit(page, waiter, "/notifications/")
    wait_for(lambda: page.evaluate("true") and waiter.read_all("push/subscriptions/"))

    page.goto("/notifications/settings/")
    page.click("[data-push=off]")
    expect(page.locator("[data-push=on]")).to_be_visible()
    assert waiter.read_all("push/subscriptions/") == []


def subscribed_page(new_page, caller, device):
    page = new_page(permissions=["notifications"])
    page.add_init_script(PUSH_SERVICE.replace("SUBSCRIPTION", json.dumps(device.subscription)))
    visit(page, caller, "/notifications/settings/")
    page.click("[data-push=on]")
    expect(page.locator("[data-push=off]")).to_be_visible()
    return page


def test_a_visit_mends_the_subscription_and_asks_nothing_while_it_is_well(
    new_page, server, receiver
):
    ana, first, second = sign_up(server), *(PushDevice(f"{receiver.origin}/{n}") for n in "12")
    page, posts = subscribed_page(new_page, ana, first), []
    page.on("request", lambda sent: "/push/" in sent.url and posts.append(sent.post_data_json))

    def look_in():
        posts.clear()
        page.goto("/notifications/")
        page.evaluate("modules.run('notifications/push.js').checked")
        return posts

    assert look_in() == []
    # The browser loses it, and gives another when asked.
    page.evaluate(
        "(next) => { delete localStorage.key_used; localStorage.replaced = next }",
        json.dumps(second.subscription),
    )
    assert look_in() == [second.subscription]
    assert look_in() == []
    [device] = ana.read_all("push/subscriptions/")
    ok(ana.delete(f"push/subscriptions/{device['id']}/"), 204)  # As days of failures do.
    assert look_in() == [second.subscription]

    page.goto("/notifications/settings/")
    page.click("[data-push=off]")
    expect(page.locator("[data-push=on]")).to_be_visible()
    assert look_in() == ana.read_all("push/subscriptions/") == []


def test_the_worker_renews_a_subscription_and_replaces_notices_without_tags(
    new_page, server, receiver
):
    ana, old, new = sign_up(server), *(PushDevice(f"{receiver.origin}/{n}") for n in ("old", "new"))
    page = subscribed_page(new_page, ana, old)
    [worker] = page.context.service_workers
    worker.evaluate(
        """(fresh) => {
          let work;
          const waitUntil = (promise) => (work = promise);
          PushManager.prototype.subscribe = async () => fresh;
          PushManager.prototype.getSubscription = async () => null;
          dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil }));
          return work;
        }""",
        new.subscription,
    )
    [device] = ana.read_all("push/subscriptions/")
    ok(ana.post(f"push/subscriptions/{device['id']}/test/"), 202)
    assert new.read(wait_for(lambda: receiver.at("/new"))[0])

    titles = worker.evaluate("""async () => {
      const real = registration.showNotification.bind(registration);
      registration.showNotification = (title, { tag, renotify, ...rest }) => real(title, rest);
      for (const [title, game] of ["a1", "b2", "c1"]) await show({ title, url: `/${game}/` });
      return (await registration.getNotifications()).map(({ title }) => title).sort();
    }""")
    assert titles == ["b", "c"]


def test_a_webhook_is_added_tested_and_deleted(new_page, server, receiver):
    page = visit(new_page(), sign_up(server), "/notifications/webhooks/")
    page.fill("[name=url]", "https://localhost/")
    page.press("[name=url]", "Enter")
    expect(page.locator(".errorlist")).to_contain_text("internet")
    page.fill("[name=url]", f"{receiver.origin}/program")
    page.press("[name=url]", "Enter")
    page.click("main summary")
    secret = page.inner_text("details code")

    page.click("main .button.primary")
    expect(page.locator(".delivery.sent")).to_be_visible()
    [request] = receiver.at("/program")
    assert Webhook(secret).verify(request.body, request.headers)["type"] == "test"
    assert_usable(page)
    page.click("main .button.danger")
    expect(page.locator(".notice.success")).to_be_visible()
    expect(page.locator(".lines")).to_have_count(0)


def test_the_table_asks_and_one_tap_turns_push_on(new_page, server, receiver):
    match = Match(sign_up(server), sign_up(server))
    waiter, device = match.off_turn, PushDevice(f"{receiver.origin}/one-tap")
    ok(waiter.patch("notifications/settings/", {"push": False}))
    page = new_page(asks=True, permissions=["notifications"])
    page.add_init_script(PUSH_SERVICE.replace("SUBSCRIPTION", json.dumps(device.subscription)))
    visit(page, waiter, f"/{match.path}")
    expect(page.locator("#reach-sheet")).to_be_visible()
    assert_usable(page)
    page.click("[data-reach-push]")
    expect(page.locator("#reach-open")).to_be_hidden()
    assert ok(waiter.get("me/"))["reachable"]
