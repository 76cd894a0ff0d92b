"""A double tap on each button that posts a form, on every page of the tour."""

import re

import pytest
from django.urls import resolve

from tests.browser import tour
from tests.browser.taps import double_tap

# Forgets the last page's tap, lets an empty form go, and keeps each submission to see later
# whether it was stopped.
SPY = """sessionStorage.clear();
window.submits = [];
addEventListener("click", ({ target }) => {
    target.closest("button")?.form?.setAttribute("novalidate", "");
}, true);
addEventListener("submit", (event) => submits.push(event), true);"""
SENT = "submits.filter((event) => !event.defaultPrevented).length"
# Unfolds the page, and gives each such button's place, form and purpose.
BUTTONS = """() => {
    for (const folded of document.querySelectorAll("details")) folded.open = true;
    return [...document.querySelectorAll("button")].flatMap((button, place) => {
        const posts = button.type === "submit" && button.form?.getAttribute("method") === "post";
        if (!posts || button.disabled || !button.checkVisibility()) return [];
        const action = button.getAttribute("formaction") ?? button.form.getAttribute("action");
        const purpose = button.name === "action" ? button.value : button.name;
        return [[place, new URL(action ?? "", location).pathname, purpose]];
    });
}"""


@pytest.fixture(scope="module")
def server(club):
    return club.server


def answer_with_nothing(route):
    """The page stays, as while an answer is awaited, and the site stays as it was."""
    return route.fulfill(status=204) if route.request.is_navigation_request() else route.fallback()


def times_sent(page, address, place):
    tour.show(page, address)
    page.evaluate(BUTTONS)
    page.route("**", answer_with_nothing)
    with page.expect_response(lambda it: it.request.is_navigation_request()):
        double_tap(page.locator("button").nth(place))
    times = page.evaluate(SENT)
    page.unroute_all(behavior="wait")
    return times


@pytest.mark.timeout(1200)
def test_every_form_is_sent_once(new_page, club):
    addresses, tags, sent = [*tour.every_route(club), *tour.other_states(club)], set(), {}
    for role in tour.ROLES:
        page = new_page(double_taps=True)
        tour.become(page, role, club)
        page.add_init_script(SPY)
        for address in addresses:
            answer = page.request.get(address)
            if not answer.ok or "text/html" not in answer.headers["content-type"]:
                continue
            if not (news := {*re.findall("<button.*?</button>", answer.text(), re.S)} - tags):
                continue
            tags |= news
            page.goto(address)
            for place, action, purpose in page.evaluate(BUTTONS):
                if (form := (resolve(action).url_name, purpose)) not in sent:
                    sent[form] = times_sent(page, address, place)
    assert len(sent) > 60
    assert {form: times for form, times in sent.items() if times != 1} == {}
