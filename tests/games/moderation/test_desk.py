import io
import re

import pytest
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.auth import tokens
from accounts.models import Report, Sanction, User
from chinchon_site.core.paging import PAGE_SIZE
from games.models import Game
from games.moderation import urls
from games.moderation.models import Trace
from tests.accounts.oauth.support import LocalApp
from tests.games.tournaments.helpers import Cup
from tests.support.accounts import browser_of, new_guest, verify
from tests.support.callers import PASSWORD, Caller, ok, person, refusal
from tests.support.contests import Duel
from tests.support.games import Match
from tests.support.moderation import REASON, new_moderator, news, report, report_line, sanction

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]

FORBIDDEN = (403, "forbidden")
CASE = "/moderation/players/luis/"


def test_the_operator_gives_and_takes_the_role():
    ana, said = person("ana"), io.StringIO()
    call_command("moderator", "Ana", stdout=said)
    assert "ana" in said.getvalue()
    assert 'href="/moderation/"' in browser_of(ana.user).get("/account/").text
    ok(ana.get("moderation/log/"))
    call_command("moderator", "ana", remove=True, stdout=said)
    assert refusal(ana.get("moderation/log/")) == FORBIDDEN
    with pytest.raises(CommandError):
        call_command("moderator", new_guest().username)


def test_no_part_of_the_desk_opens_to_a_player():
    luis = person("luis", is_staff=True)
    routes = [str(each.pattern) for each in urls.api_urls + urls.page_urls]
    paths = [re.sub("<.*?>", "1", route) for route in routes if route.startswith("moderation/")]
    browser, answers = browser_of(luis.user), set()
    for path in paths:
        answers |= {luis.request(method, path).status_code for method in ("GET", "POST", "PUT")}
        answers |= {browser.generic(method, f"/{path}").status_code for method in ("GET", "POST")}
    assert answers == {403, 404, 405}
    assert browser_of().get("/moderation/").url.startswith("/login/")


def test_the_role_is_not_lent_to_a_narrow_token_or_an_app(moderator):
    narrow = Caller(tokens.issue(moderator.user, scopes=["read", "play"]))
    assert refusal(narrow.get("moderation/log/")) == (403, "insufficient_scope")
    LocalApp().sign_in(moderator)
    authorization = moderator.user.authorizations.get().pk
    app = Caller(tokens.create(moderator.user, authorization_id=authorization)[1])
    assert refusal(app.get("moderation/log/")) == FORBIDDEN


def test_a_moderator_sees_no_hand_key_or_address(moderator):
    ana, luis = person(), person("luis")
    verify(luis, "luis@example.com")
    browser_of().post("/login/", {"login": "luis", "password": PASSWORD}, REMOTE_ADDR="192.0.2.7")
    match, public = Match(ana, luis, private=True), Match(ana, luis)
    filed = report_line(ana, match, luis, "Hola")
    report_line(ana, public, luis, "Hola")
    browser = browser_of(moderator.user)

    def all_shown():
        pages = [browser.get(path) for path in ("/moderation/", "/moderation/log/", CASE)]
        paths = ("reports/", f"reports/{filed}/chat/", "players/luis/", "log/")
        answers = [*pages, *(moderator.get(f"moderation/{path}") for path in paths)]
        assert {answer.status_code for answer in answers} == {200}
        return "".join(answer.text for answer in answers)

    shown = all_shown()
    secrets = ["luis@example.com", "192.0.2.7", "127.0.0.1", match.invite, luis.user.password]
    secrets += [luis.user.tokens.get().digest, *Trace.objects.values_list("digest", flat=True)]
    secrets += Game.objects.values_list("seed", flat=True)
    assert [secret for secret in secrets if secret in shown] == []
    assert not re.search(r"""["'#](\d{1,2}[oceb])["']""", shown)
    assert refusal(moderator.get(match.path)) == (404, "not_found")
    assert public.view(moderator)["you"] is None
    assert browser.get("/admin/").status_code == 302


def test_only_the_operator_judges_a_moderator_and_nobody_sanctions_staff(moderator):
    colleague, operator = new_moderator(), person(is_staff=True, is_superuser=True)
    body = {"kind": "suspension", "reason": REASON, "days": None}
    warning = sanction(operator, moderator, "warning")
    for target in (moderator, colleague, operator):
        filed = ok(report(person(), "player", target.username), 201)["id"]
        path = f"moderation/players/{target.username}/"
        assert refusal(moderator.get(path)) == FORBIDDEN
        assert refusal(moderator.post(f"{path}sanctions/", body)) == FORBIDDEN
        dismissal = moderator.put(f"moderation/reports/{filed}/status/", {"status": "dismissed"})
        assert refusal(dismissal) == (404, "not_found")
    assert refusal(operator.post(f"{path}sanctions/", body)) == FORBIDDEN
    assert refusal(moderator.delete(f"moderation/sanctions/{warning}/")) == (404, "not_found")
    ok(report(moderator, "player", person().username), 201)
    ok(report(Caller(), "player", person().username), 201)
    waiting = [
        len(each.read_all("moderation/reports/")) for each in (moderator, colleague, operator)
    ]
    assert waiting == [1, 2, 5]
    assert moderator.read_all("moderation/log/") == []


def test_a_moderator_cannot_suspend_an_opponent(moderator):
    luis = person("luis")
    match, body = Match(moderator, luis), {"kind": "suspension", "reason": REASON, "days": 30}
    assert refusal(moderator.post("moderation/players/luis/sanctions/", body)) == FORBIDDEN
    match.resign(luis)
    sanction(moderator, luis, "suspension")


def test_a_suspension_is_confirmed_with_what_it_costs_and_upholds_what_was_seen(moderator):
    ana, eva, luis = person(), person(), person("luis")
    slow = Match(ana, luis)
    Match(ana, luis, turn_seconds=600)
    Cup(players=[luis])
    report_line(ana, slow, luis, "uno")
    seen = report_line(ana, slow, luis, "dos")
    browser = browser_of(moderator.user)
    assert f'name="newest" value="{seen}"' in browser.get(CASE).text
    ok(report(eva, "player", "luis"), 201)

    form = {"kind": "suspension", "days": 3, "reason": REASON, "newest": seen}
    for days, counts in [(3, "1110"), (30, "210")]:
        page = browser.post(CASE, form | {"days": days}).text
        assert "".join(re.findall(r": <strong>(\d)", page)) == counts
    assert REASON in browser.post(CASE, form | {"back": ""}).text
    assert not Sanction.objects.exists()
    for _tap in range(2):
        page = browser.post(CASE, form | {"sure": ""}, follow=True).text
    assert (news(ana), news(eva)) == (["report_upheld"], [])
    assert "1 report is waiting" in page

    browser.post(reverse("desk-lift", args=[Sanction.objects.get().pk]))
    assert news(luis) == ["sanctioned", "sanction_lifted"]
    assert (
        browser.post(f"{CASE}dismiss/", {"newest": Report.objects.last().pk}).url == "/moderation/"
    )
    assert news(eva) == ["report_dismissed"]
    assert browser.get("/moderation/log/").text.count("· marta") == 5


def test_a_result_is_struck_out_and_put_back(moderator):
    ana, luis = person(), person("luis")
    duel = Duel(ana)
    duel.play(ana)
    duel.play(luis)

    def is_listed():
        return "luis" in str(duel.standings(ana))

    for _tap in range(2):
        ok(moderator.put(f"moderation/players/luis/struck-out/{duel.id}/"), 204)
    assert (is_listed(), news(luis)) == (False, ["result_struck_out"])
    browser = browser_of(moderator.user)
    assert "Put it back" in browser.get(CASE).text
    browser.post(f"{CASE}results/{duel.id}/", {"restore": ""})
    assert is_listed()
    assert [row["action"] for row in moderator.read_all("moderation/log/")] == [
        "restored",
        "struck",
    ]


def test_accounts_are_linked_by_a_browser_or_an_address(moderator):
    def sign_in(browser, name, address):
        person(name)
        browser.post("/login/", {"login": name, "password": PASSWORD}, REMOTE_ADDR=address)
        browser.post("/logout/")

    shared = browser_of()
    sign_in(shared, "luis", "192.0.2.1")
    sign_in(shared, "twin", "192.0.2.2")
    sign_in(browser_of(), "neighbour", "192.0.2.1")
    sign_in(browser_of(), "stranger", "192.0.2.3")
    linked = ok(moderator.get("moderation/players/luis/"))["linked"]
    found = [(row["username"], row["shared"]) for row in linked]
    assert found == [("twin", ["browser"]), ("neighbour", ["address"])]
    assert "same browser" in browser_of(moderator.user).get(CASE).text
    assert "192.0.2" not in str(Trace.objects.values_list())


def test_a_move_leaves_no_trace(match):
    assert Trace.objects.count() == 2
    Trace.objects.all().delete()
    cache.clear()
    with CaptureQueriesContext(connection) as queries:
        match.play_turn()
    assert not re.search("moderation_|accounts_sanction", str(queries.captured_queries))


def test_the_queue_leads_on_to_every_player_with_their_count(moderator):
    players = [User.objects.create(username=f"player{n}") for n in range(PAGE_SIZE + 1)]
    for player in [*players, players[0], players[-1], players[-1]]:
        player.reports_received.create(reason="spam")
    browser = browser_of(moderator.user)
    first = browser.get("/moderation/").text
    second = browser.get(re.search(r'href="([^"]+)" rel="next"', first)[1]).text
    listed = re.findall(r"/moderation/players/(\w+)/", first + second)
    assert listed == [player.username for player in players]
    assert re.findall(r'"badge gold">(\d+)', first + second) == ["2", "3"]
    assert 'rel="next"' not in second


def test_the_lists_cost_no_query_for_a_row(moderator):
    browser, counts = browser_of(moderator.user), set()
    browser.get("/moderation/")
    for _ in range(2):
        luis = person()
        ok(report(person(), "player", luis.username), 201)
        sanction(moderator, luis, "warning")
        with CaptureQueriesContext(connection) as queries:
            for path in ("/moderation/", "/moderation/log/"):
                browser.get(path)
            for path in ("moderation/reports/", "moderation/log/"):
                ok(moderator.get(path))
        counts.add(len(queries))
    assert len(counts) == 1


def test_a_new_cookie_with_every_call_stops_leaving_traces(settings):
    settings.THROTTLE = True
    browser = browser_of(person().user)
    for number in range(40):
        browser.cookies["browser"] = str(number)
        assert browser.post("/i18n/setlang/", {"language": "es"}).status_code == 302
    assert Trace.objects.filter(kind="browser").count() == 30
