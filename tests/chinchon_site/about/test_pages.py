"""Help, privacy, terms and contact."""

import re

import pytest
from django.conf import settings as configured
from django.core import checks
from django.utils.html import strip_tags

from tests.chinchon_site.locale.test_spanish import FORMAL, PENINSULAR, VOCABULARY
from tests.support.server import ROOT

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]

OPERATOR = {"name": "Naipes & <Cía>", "address": "Mayor 1, Soria", "email": "o'hola@naipes.example"}
HELP, LEGAL = ROOT / "docs/player", ROOT / "templates/legal"
TEXTS = sorted([*HELP.glob("*.md"), *LEGAL.glob("*.md")])
TOPICS = [f"/help/{path.stem}/" for path in sorted(HELP.glob("[a-z]*.md"))]
PAGES = ["/help/", "/privacy/", "/terms/", "/contact/"]


def article(client, address, language="es"):
    answer = client.get(address, headers={"Accept-Language": language})
    assert answer.status_code == 200, address
    return re.search("<article.*</article>", answer.text, re.S)[0]


def links(html):
    return re.findall(r'href="([^"]+)"', html)


@pytest.mark.parametrize("english", TEXTS, ids=lambda path: path.name)
def test_both_languages_have_the_same_sections_points_and_links(english):
    parts = re.compile(r"^#+ |^- |\]\(.*?\)|\{\{.*?\}\}", re.M)
    spanish = (english.parent / "es" / english.name).read_text("utf-8")
    assert parts.findall(spanish) == parts.findall(english.read_text("utf-8"))
    assert not re.search(rf"\b({'|'.join(VOCABULARY.values())})\b", spanish, re.I)
    assert not FORMAL.search(spanish)
    assert not PENINSULAR.search(spanish)


@pytest.mark.parametrize("language", dict(configured.LANGUAGES))
def test_every_page_reads_well_with_no_operator_set_and_its_links_work(client, language):
    pages = {address: article(client, address, language) for address in PAGES + TOPICS}
    assert ("<h1>Help</h1>" if language == "en" else "<h1>Ayuda</h1>") in pages["/help/"]
    assert set(TOPICS) <= set(links(pages["/help/"]))
    whole = "".join(pages.values())
    assert not re.search(r"[{}*]|\(\)|None|mailto", strip_tags(whole))
    for address in set(links(whole)) - set(pages):
        assert client.get(address, follow=True).status_code == 200, address


@pytest.mark.parametrize("topic", ["nothing", "README", "es", "es/playing", "..%2Fprivacy"])
def test_an_unknown_topic_is_not_found(client, topic):
    assert client.get(f"/help/{topic}/").status_code == 404


@pytest.mark.parametrize("language", ["es", "en"])
def test_the_texts_are_filled_in_from_the_settings(client, settings, language):
    settings.OPERATOR, settings.MINIMUM_AGE, settings.NOTIFICATION_DAYS = OPERATOR, 17, 45
    privacy, terms, contact = (article(client, address, language) for address in PAGES[1:])
    assert all("Naipes &amp; &lt;Cía&gt;" in page for page in (privacy, terms, contact))
    assert all("Mayor 1, Soria" in page for page in (privacy, contact))
    assert "mailto:o'hola@naipes.example" in links(contact)
    assert (" 17 " in terms, " 17 " in privacy, " 45 " in privacy) == (True, True, True)


def test_an_operator_replaces_a_text_from_the_data_folder(client, settings):
    own = settings.DATA_DIR / "templates/legal/es/terms.md"
    own.parent.mkdir(parents=True, exist_ok=True)
    own.write_text("# Normas\n\nDesde los {{ settings.MINIMUM_AGE }}.", "utf-8")
    settings.TEMPLATES = [*settings.TEMPLATES]  # Empties the cache, as a restart does.
    try:
        assert "<p>Desde los 14.</p>" in article(client, "/terms/")
        assert "Play fair" in article(client, "/terms/", "en")
    finally:
        own.unlink()


@pytest.mark.parametrize("address", ["/", "/login/", "/nowhere/"])
def test_the_footer_links_to_them(client, address):
    assert set(PAGES) <= set(links(client.get(address).text.partition("<footer")[2]))


def test_sign_up_links_to_the_texts_and_states_the_least_age(client):
    main = client.get("/signup/").text.partition("<footer")[0]
    assert {"/terms/", "/privacy/"} <= set(links(main))
    assert "al menos 14 años" in main


def test_the_deployment_check_asks_for_what_is_missing_of_the_operator(settings):
    def warnings():
        found = checks.run_checks(include_deployment_checks=True, tags=["operator"])
        return " ".join(warning.msg for warning in found)

    settings.OPERATOR = OPERATOR | {"address": "", "email": ""}
    assert re.findall("CHINCHON_OPERATOR_([A-Z]+)", warnings()) == ["ADDRESS", "EMAIL"]
    settings.OPERATOR = OPERATOR
    assert warnings() == ""
