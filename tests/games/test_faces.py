"""Players' pictures, the bots' names, and the marks of guests and bots."""

from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders

from accounts.avatars import AVATARS, NOBODY
from accounts.models import User
from accounts.notifications import wording
from chinchon_site.openapi.reference import openapi_schema
from games.bots.levels import LEVELS
from games.engine.standings import MOST_SEATS
from games.play.bot_identities import bot_identity
from tests.games.clubs.helpers import Group
from tests.games.pages.support import visitor
from tests.games.tournaments.helpers import Cup
from tests.support.callers import PASSWORD, Caller, ok, person, refusal
from tests.support.games import Match

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]

GUEST_MARK = '<small class="mark">guest</small>'


def impostor():
    """A guest who goes by the name of a member."""
    person("Carmen")
    return person(is_guest=True, nickname="Carmen", avatar="fox")


def test_every_picture_is_drawn_and_every_bot_has_its_own():
    bots = [bot_identity(level, index) for level in LEVELS for index in range(MOST_SEATS - 1)]
    assert len({bot.name for bot in bots}) == len({bot.avatar for bot in bots}) == len(bots)
    drawing = list(ElementTree.parse(finders.find("img/faces.svg")).iter())
    used = {part.get("href")[1:] for part in drawing if part.get("href")}
    assert len(AVATARS) >= 24
    assert {*AVATARS, NOBODY, *(bot.avatar for bot in bots), *used} <= {
        part.get("id") for part in drawing
    }


def test_pictures_are_given_by_lot():
    given = {User().avatar for _ in range(500)}
    assert given == set(AVATARS)


def test_a_picture_is_changed_by_a_tap_or_by_the_api():
    ana = person(avatar="cat")
    Match(ana, seats=2)
    assert '#cat"' in visitor().get("/lobby/").text
    tapped = visitor(ana).post("/account/picture/?next=/rules/", {"avatar": "owl"})
    assert tapped["Location"] == "/rules/"
    assert '#owl"' in visitor().get("/lobby/").text
    assert ok(ana.patch("me/", {"avatar": "frog"}))["avatar"] == "frog"
    assert ok(ana.get("me/export/"))["account"]["avatar"] == "frog"


@pytest.mark.parametrize("avatar", ["", NOBODY, "bot-easy-1", "https://example.test/me.png"])
def test_only_the_sites_pictures_for_people_can_be_chosen(avatar):
    ana = person(avatar="cat")
    assert refusal(ana.patch("me/", {"avatar": avatar})) == (400, "invalid")
    page = visitor(ana).post("/account/picture/", {"avatar": avatar})
    assert "Tap one of these pictures." in page.text
    assert ok(ana.get("me/"))["avatar"] == "cat"


def test_a_guest_who_signs_up_keeps_the_picture_and_loses_the_mark():
    guest = impostor()
    match = Match(guest, seats=2)
    ok(guest.post("me/upgrade/", {"username": "carmela", "password": PASSWORD}))
    [seated] = match.view()["players"]
    assert (seated["avatar"], seated["is_guest"]) == ("fox", False)
    assert GUEST_MARK not in visitor().get("/lobby/").text


def test_a_deleted_account_is_neutral():
    match = Match(person(), guest := impostor())
    ok(guest.post("me/deletion/", {}), 204)
    gone = match.view()["players"][1]
    assert (gone["name"], gone["avatar"], gone["is_guest"]) == ("Anonymous", NOBODY, False)


def test_bots_are_told_apart_and_always_say_their_level():
    ana = person()
    match = Match(ana, bots=["easy", "hard", "easy"])
    assert [(one["name"], one["avatar"], one["bot"]) for one in match.view()["players"][1:]] == [
        ("Pipo (easy bot)", "bot-easy-1", "easy"),
        ("Rayo (hard bot)", "bot-hard-1", "hard"),
        ("Tita (easy bot)", "bot-easy-2", "easy"),
    ]
    match.resign(ana)
    assert len(ana.read_all(f"players/{ana.username}/games/?opponent=rayo")) == 1
    sheet = visitor().get(f"/games/{match.id}/sheet/").text
    assert sheet.count('<small class="mark">easy bot</small>') == 2


def test_a_guest_is_marked_wherever_strangers_see_them():
    guest, ana = impostor(), person()
    club, cup = Group(ana, guest), Cup("league", [ana, guest]).start()
    played = club.finish(ana, guest)
    playing, waiting = Match(ana, guest), Match(guest, seats=2)
    ok(guest.post(f"{playing.path}chat/", {"text": "Hola"}), 201)
    lists = [
        playing.view()["players"],
        ok(ana.get(f"{played.path}sheet/"))["players"],
        ok(ana.get(f"{playing.path}chat/"))["results"],
        ana.read_all(f"{club.path}members/"),
        club.standings(),
        cup.rows("standings"),
        [ok(Caller().get(f"players/{guest.username}/"))],
    ]
    for rows in lists:
        [row] = (one for one in rows if one["username"] == guest.username)
        assert (row["avatar"], row["is_guest"]) == ("fox", True)
    pages = ["/lobby/", "/games/", f"/games/{waiting.id}/", f"/games/{played.id}/sheet/"]
    for address in [*pages, club.page, cup.page, f"/players/{ana.username}/games/"]:
        page = visitor(ana).get(address).text
        assert GUEST_MARK in page, address
        assert '#fox"' in page, address


def test_notices_say_who_is_a_guest():
    guest, ana = impostor(), person()
    Match(ana, guest).resign(guest)
    table = ok(guest.post("challenges/", {"username": ana.username}), 201)
    texts = " ".join(line.text for line in wording.lines(ana.user.inbox.notifications.all()))
    assert "Carmen (guest)" in texts
    assert f"Carmen ({guest.username}, guest)" in texts
    assert GUEST_MARK in visitor(ana).get(f"/games/{table['id']}/").text.partition("</h1>")[0]


def test_every_answer_that_names_a_player_has_their_picture():
    components = openapi_schema()["components"]["schemas"]
    without = {
        name
        for name, component in components.items()
        if {"username", "name", "avatar"} - set(component.get("properties", ())) == {"avatar"}
    }
    # One is the form that signs in, and the other is in a record, whose format is fixed.
    assert without <= {"SignInRequest", "FinalStanding"}
