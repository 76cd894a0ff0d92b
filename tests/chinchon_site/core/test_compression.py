import gzip
import re

import pytest
from django.test import Client

from chinchon_site.pages import translations_url
from tests.support.callers import person
from tests.support.games import Match

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


@pytest.fixture
def browser():
    return Client(headers={"Accept-Encoding": "gzip, br"})


def test_a_table_is_compressed_but_for_its_cards(browser):
    ana = person()
    match = Match(ana, person())
    browser.force_login(ana.user)
    answer = browser.get(f"/games/{match.id}/")
    page = gzip.decompress(answer.content)
    [cards] = re.findall(rb'<script id="table-opening".*?</script>', page)
    assert all(f'"{card}"'.encode() in cards for card in match.view(ana)["you"]["hand"])
    assert cards in answer.content
    assert int(answer["Content-Length"]) == len(answer.content) < len(page) / 2
    assert b"<!--secret" not in page


def test_no_other_page_of_a_player_is_compressed(browser):
    ana = person()
    waiting = ana.post("games/", {"seats": 2, "private": True}).json()["id"]
    browser.force_login(ana.user)
    for address in ("/", "/games/", f"/games/{waiting}/"):
        assert "Content-Encoding" not in browser.get(address).headers


def test_a_visitors_page_is_compressed_if_the_browser_can_read_that(browser):
    answer = browser.get("/rules/")
    assert b"</html>" in gzip.decompress(answer.content)
    assert "Accept-Encoding" in answer["Vary"]
    assert "</html>" in Client().get("/rules/").text


def test_translations_are_kept_for_good_only_under_their_present_address(browser):
    answer = browser.get(translations_url("es"))
    assert b"mazo" in gzip.decompress(answer.content)
    assert "immutable" in answer["Cache-Control"]
    assert "no-cache" in browser.get("/i18n/es.js?0123456789ab")["Cache-Control"]
