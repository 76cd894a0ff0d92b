"""What search engines are told, and the address of each language."""

import re
from datetime import datetime, timedelta
from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

import pytest
from django.utils import timezone

from tests.support.callers import person
from tests.support.games import Match

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]

SITE = "http://testserver"
PAGES = ["/", "/rules/", "/help/", "/help/playing/", "/scorepad/"]


def language_of(answer):
    assert answer.status_code == 200
    assert f'<html lang="{answer["Content-Language"]}"' in answer.text
    return answer["Content-Language"]


def alternates(html):
    return dict(re.findall(r'<link rel="alternate" hreflang="(.*?)" href="(.*?)"', html))


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize(("own", "other"), [("es", "en"), ("en", "es")])
def test_only_an_address_with_no_language_follows_the_browser(client, page, own, other):
    browser = {"Accept-Language": other}
    assert language_of(client.get(f"/{own}{page}", headers=browser)) == own
    assert language_of(client.get(page, headers=browser)) == other
    client.post("/i18n/setlang/", {"language": other})
    assert language_of(client.get(f"/{own}{page}")) == own


def test_each_page_of_the_sitemap_is_canonical_and_names_the_same_alternates(client):
    entries = ElementTree.fromstring(client.get("/sitemap.xml").content)
    listed = {
        entry[0].text: {link.get("hreflang"): link.get("href") for link in entry[1:]}
        for entry in entries
    }
    assert {SITE + start + page for start in ("", "/es", "/en") for page in PAGES} <= set(listed)
    assert listed[f"{SITE}/en/rules/"]["x-default"] == f"{SITE}/rules/"
    for address, versions in listed.items():
        answer = client.get(address, {"limit": 70})
        assert f'<link rel="canonical" href="{address}">' in answer.text
        assert alternates(answer.text) == versions
        assert "noindex" not in answer.text + answer.get("X-Robots-Tag", "")


def test_profiles_games_and_invitations_are_not_indexed(client):
    ana = person()
    match = Match(ana, person())
    profile, game = f"/players/{ana.user.username}/", f"/games/{match.id}/"
    for address in (profile, game, f"{game}sheet/", "/rankings/", "/?invite=a", "/nowhere/"):
        answer = client.get(address)
        assert answer["X-Robots-Tag"] == "noindex"
        assert '<meta name="robots" content="noindex">' in answer.text
        assert alternates(answer.text) == {}
    assert client.get(f"/api/v1{game}")["X-Robots-Tag"] == "noindex"
    assert client.get(f"/en{profile}").status_code == 404


def test_links_between_the_texts_keep_the_language_of_the_address(client):
    page = client.get("/en/help/").text
    assert all(f'href="/en/{to}/"' in page for to in ("help/playing", "rules", "privacy"))


def test_the_language_switch_leaves_an_address_that_has_a_language(client):
    [onward] = re.findall(r'name="next" value="(.*?)"', client.get("/en/rules/?limit=70").text)
    answer = client.post("/i18n/setlang/", {"language": "es", "next": onward}, follow=True)
    assert (answer.redirect_chain[0][0], language_of(answer)) == ("/rules/?limit=70", "es")


def test_robots_may_fetch_the_pages_and_are_given_the_sitemap(client):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    assert robots.site_maps() == [f"{SITE}/sitemap.xml"]
    assert all(robots.can_fetch("any", page) for page in [*PAGES, "/players/ana/"])
    assert not robots.can_fetch("any", "/api/v1/games/")


@pytest.mark.parametrize(
    ("email", "contact"), [("", f"{SITE}/contact/"), ("a@b.example", "mailto:a@b.example")]
)
def test_security_txt_has_a_contact_and_expires_within_a_year(client, settings, email, contact):
    settings.OPERATOR = settings.OPERATOR | {"email": email}
    answer = client.get("/.well-known/security.txt")
    assert answer["Content-Type"] == "text/plain; charset=utf-8"
    fields = dict(line.split(": ") for line in answer.text.splitlines())
    assert fields["Contact"] == contact
    assert fields["Canonical"] == f"{SITE}/.well-known/security.txt"
    assert timedelta() < datetime.fromisoformat(fields["Expires"]) - timezone.now() < timedelta(365)
