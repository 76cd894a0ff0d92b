"""Every page, as a visitor, a guest and a member, in both languages and both themes."""

import re
from collections import defaultdict
from urllib.parse import urlsplit

import pytest

from tests.browser import checks, tour

# A text that is the same in both languages may hold only these words, names and DATA.
IN_BOTH_LANGUAGES = {
    *("api", "auto", "bots", "chat", "gaucho", "no", "provisional", "total", "webhook", "webhooks"),
    *("chinchón", "chinchones", "rioplatense", "as", "de", "oros", "español", "english"),
    *("pt", "pts", "d", "h", "min"),
    *("carmen", "lola", "paco"),  # They play the examples of the rules.
}
# Addresses, time zones, figures and codes.
DATA = re.compile(r"https?://\S*|\S+@\S+|^\w+ ?/.+|^UTC$|\w*\d\w*")
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


@pytest.fixture(scope="module")
def server(club):
    return club.server


@pytest.fixture(scope="module")
def routes(club):
    return list(tour.every_route(club))


@pytest.fixture(scope="module")
def seen():
    """What each page has shown so far. It is opened again only for someone who sees more."""
    return defaultdict(set)


def untranslated(spanish, english, club):
    allowed = IN_BOTH_LANGUAGES | {name.lower() for name in club.names}
    return [
        f"the same in both languages: {text!r}"
        for text in spanish & english
        if set(re.findall(r"\w+", DATA.sub("", text).lower())) - allowed
    ]


def faults_at(page, address, club):
    page.emulate_media(color_scheme="light")
    response = tour.show(page, address)
    spanish = checks.texts(page)
    faults = checks.sideways_scroll(page) + checks.small_targets(page) + checks.serious_faults(page)
    faults += checks.broken_names(page, club.names) + checks.cut_names(page)
    faults += checks.large_text_faults(page)

    # The theme is set before loading: a script that follows it may be a few frames late.
    page.emulate_media(color_scheme="dark")
    tour.speak(page, "en", club)
    tour.show(page, address)
    faults += checks.serious_faults(page, COLOUR_RULES)
    faults += checks.sideways_scroll(page) + checks.small_targets(page)
    faults += untranslated(spanish, checks.texts(page), club)

    policy = response.headers.get("content-security-policy", "")
    if "default-src" not in policy or "unsafe" in policy:
        faults.append(f"no strict policy: {policy!r}")
    # The browser reports the status of an error page as an error.
    faults += [error for error in page.errors if response.ok or "status of 4" not in error]
    page.errors.clear()
    return faults


def makings(html, club):
    """A page's classes and sentences, less its names and figures."""
    main = html.partition("<main")[2].partition("</main>")[0]
    main = re.sub("|".join([*club.names, r"\w*\d\w*"]), "", main)
    return {part.strip() for part in re.findall(r'(?<=class=")[^"]+|(?<=>)[^<]+', main)}


@pytest.mark.timeout(1200)
@pytest.mark.parametrize("role", tour.ROLES)
def test_every_page_is_fit_to_use(new_page, club, routes, seen, role):
    page = new_page()
    checks.preload_axe(page)
    tour.become(page, role, club)
    report, pages = [], 0
    for address in routes + tour.other_states(club):
        tour.speak(page, "es", club)
        answer = page.request.get(address)
        assert answer.status < 500, address
        if role == "member" and address in routes:
            assert answer.status in (200, 405), address
        if answer.status == 405 or "text/html" not in answer.headers["content-type"]:
            continue
        pages += 1
        known = seen[urlsplit(answer.url).path]
        if news := makings(answer.text(), club) - known:
            known |= news
            report += [f"{address}: {fault}" for fault in faults_at(page, address, club)]
    assert pages > len(routes) / 2
    assert not report, "\n".join(report)
