"""The address of every page, from the URL configuration, and browsers to visit them with."""

from django.conf import settings
from django.urls import URLResolver, get_resolver, reverse

from tests.browser.table import sign_in

ROLES = ("member", "guest", "visitor")
NOT_OURS_TO_TOUR = ("api/v1/", "admin/", "healthz")


def patterns(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        route = prefix + str(entry.pattern)
        if not route.startswith(NOT_OURS_TO_TOUR):
            yield from patterns(entry, route) if isinstance(entry, URLResolver) else [entry]


def every_route(club):
    """A new page joins the tour by itself. One with a new parameter needs a value here."""
    keys = club.mailed_keys()
    usual = {
        "game_id": club.finished.id,
        "username": club.rival.username,
        "code": club.pad.key,
        "club_id": club.group.id,
        "id": club.rules["id"],
        "pk": club.webhook["id"],
        "token_id": 1,
        "authorization_id": 1,
        "app_id": club.app["id"],
        "token": keys["unsubscribe"],
        "uidb36": keys["uidb36"],
        "key": keys["confirmation"],
        "contest_id": "daily",
        "language": "es",
        "name": "swagger-ui.css",
        "topic": "playing",
        "tournament_id": club.room.id,
        "pairing_id": club.room_table["id"],
        "entrant_id": 1,
        "report_id": 1,
        "sanction_id": 1,
        "number": 1,
        "table_code": club.room_table["table_url"].split("/")[-2],
    }
    special = {
        "table_report": {"game_id": club.evening.id},
        "account_reset_password_from_key": {"key": keys["reset"]},
        "guest_link": {"key": keys["guest"]},
    }
    for pattern in patterns():
        values = usual | special.get(pattern.name, {})
        arguments = {name: values[name] for name in pattern.pattern.regex.groupindex}
        query = club.consent if pattern.name == "oauth-authorize" else None
        yield reverse(pattern.name, kwargs=arguments, query=query)


def other_states(club):
    """Pages that look quite different with other data."""
    games = (club.playing, club.rated_table, club.house_table, club.closed)
    return [
        *(f"/games/{match.id}/" for match in games),
        *(f"/games/{m.id}/?invite={m.invite}" for m in (club.waiting, club.started_in_private)),
        f"/games/{club.playing.id}/sheet/",
        f"/games/{club.playing.id}/deals/",
        f"/players/{club.member.username}/",
        f"/scorepad/{club.pad.id}/",
        f"{club.group.page}?invite={club.group.invite}",
        f"/games/{club.evening.id}/?invite={club.evening.view()['invite']}",
        "/players/?search=a",
        "/rankings/?pool=programs",
        *(cup.page for cup in club.cups),
        "/nowhere/",
    ]


def become(page, role, club):
    if role == "member":
        sign_in(page, club.member)
    elif role == "guest":
        page.goto("/")
        page.locator("button[form=sit], #sit button").first.click()
        page.wait_for_selector("#felt")


def speak(page, language, club):
    cookie = {"name": settings.LANGUAGE_COOKIE_NAME, "value": language, "url": club.server.url}
    page.context.add_cookies([cookie])


def show(page, address):
    """Opens a page and waits for what its scripts draw."""
    response = page.goto(address)
    page.wait_for_function("!document.querySelector('#felt:not([data-settled=true])')")
    if address == reverse("api-reference"):
        page.wait_for_selector(".opblock-tag", timeout=120_000)
    return response
