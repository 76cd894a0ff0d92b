"""What surrounds every page: theme, manifest, the way to sign in, and error pages."""

import pytest
from django.contrib.staticfiles import finders

from chinchon_site.server import errors

pytestmark = pytest.mark.django_db


def test_the_chosen_theme_arrives_with_the_page_until_it_is_set_back_to_auto(client):
    here = "http://testserver/nowhere/?a=1"
    for theme, shown in [("dark", "dark"), ("auto", "auto"), ("light", "light"), ("x", "auto")]:
        assert client.post("/theme/", {"theme": theme}, headers={"Referer": here}).url == here
        assert f'data-theme="{shown}"' in client.get("/").text


@pytest.mark.parametrize("referer", ["", "https://elsewhere.example/", "no-such-name"])
def test_the_theme_switch_never_leaves_the_site(client, referer):
    assert client.post("/theme/", {"theme": "dark"}, headers={"Referer": referer}).url == "/"


@pytest.mark.parametrize(("language", "word"), [("es", "cartas"), ("en", "card")])
def test_the_manifest_speaks_the_pages_language_and_its_icons_exist(client, language, word):
    address = f"/{language}.webmanifest"
    assert f'href="{address}"' in client.get("/", headers={"Accept-Language": language}).text
    app = client.get(address).json()
    assert word in app["description"]
    assert {icon["sizes"] for icon in app["icons"]} == {"192x192", "512x512"}
    assert all(finders.find(icon["src"].removeprefix("/static/")) for icon in app["icons"])


def test_a_missing_page_offers_to_sign_in_and_come_back(client):
    response = client.get("/nowhere/?invite=abc")
    assert response.status_code == 404
    assert "?next=%2Fnowhere%2F%3Finvite%3Dabc" in response.text


def test_the_page_for_a_failure_needs_no_database(rf, django_assert_num_queries):
    with django_assert_num_queries(0):
        response = errors.server_error(rf.get("/"))
    assert response.status_code == 500
    assert "Todas las jugadas aceptadas" in response.text
