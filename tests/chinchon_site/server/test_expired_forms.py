import pytest
from django.test import Client

pytestmark = pytest.mark.django_db


def post_without_token(referer):
    browser = Client(enforce_csrf_checks=True, headers={"Accept-Language": "en"})
    return browser.post("/login/", headers={"Accept": "text/html", "Referer": referer})


def test_a_form_from_another_site_is_only_refused():
    assert post_without_token("https://elsewhere.example/").status_code == 403


def test_a_browser_that_keeps_no_cookies_is_told_so():
    step = post_without_token("http://testserver/login/").url
    page = Client(headers={"Accept-Language": "en"}).get(step)
    assert (page.status_code, "Allow cookies" in page.text) == (403, True)


def test_the_way_back_never_leaves_the_site(client):
    client.cookies["csrftoken"] = "any"
    assert client.get("/expired/?next=//elsewhere.example/").url == "/"
