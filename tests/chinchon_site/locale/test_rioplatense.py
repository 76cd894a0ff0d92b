"""Argentina and Uruguay read "vos" and "cortar", and otherwise the same Spanish as everybody."""

import re
from datetime import UTC, date, datetime

import polib
import pytest
from django.template import Context, Template
from django.test import Client
from django.utils import translation
from django.utils.html import strip_tags

from games.engine.rules import TRADITIONAL
from games.history.dates import read_period
from games.social.models import LastAnswers
from scripts.messages import CATALOGS, RIOPLATENSE, SOURCES
from tests.accounts.notifications.support import deliver, reader, tell
from tests.support.callers import ok, person

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


def entries(folder):
    return {
        (entry.msgctxt, entry.msgid): entry
        for path in folder.glob("*.po")
        for entry in polib.pofile(str(path))
    }


def chosen_rules(page):
    return re.findall(r'name="rules-choice" value="(\w+)"[^>]* checked', page.text)


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("es-AR,es;q=0.9", "es-ar"),
        ("es-UY,es;q=0.9", "es-ar"),
        ("es-ES,es-AR;q=0.9", "es"),
        ("es-MX", "es"),
        ("fr", "es"),
    ],
)
def test_the_browser_chooses(asked, given):
    browser = Client(headers={"Accept-Language": asked})
    page = browser.get("/rules/").text
    assert f'<html lang="{given}"' in page
    assert ("conga" in page) == (given == "es-ar")
    assert browser.get(f"/{given}.webmanifest").json()["lang"] == given


def test_the_rules_never_say_cerrar():
    page = Client(headers={"Accept-Language": "es-AR"}).get("/rules/").text
    text = strip_tags(page[page.index("<main") : page.index("</main>")])
    assert "Podés cortar" in text
    assert re.findall(r"\b(?:cerr|cierr)\w+|\bpuedes\b", text, re.I) == []


def test_scripts_get_the_layer_over_the_rest():
    script = Client().get("/i18n/es-ar.js").text
    assert "Cortar: %(points)s" in script
    assert "Cerrar: %(points)s" not in script
    assert "Fin de la partida" in script


def test_it_is_kept_with_the_account_and_words_its_mail(settings, mailoutbox):
    settings.MAIL_DELAY_SECONDS = 0
    ana = reader(language="es")
    assert ok(ana.patch("me/", {"language": "es-AR"}))["language"] == "es-ar"
    tell(ana, "timeout", about=[person()], details={"forfeit": True})
    deliver()
    assert "quedás fuera" in mailoutbox[0].subject


@pytest.mark.parametrize(
    ("address", "language", "preset"),
    [
        ("/games/new/", "es", "tradicional"),
        ("/games/new/", "es-AR", "rioplatense"),
        ("/games/new/?with=friends", "es-AR", "rioplatense"),
        ("/games/new/?preset=tradicional", "es-AR", "tradicional"),
        ("/scorepad/", "es-AR", "rioplatense"),
        ("/contests/new/", "es-AR", "rioplatense"),
    ],
)
def test_forms_start_from_the_regions_rules(address, language, preset):
    assert chosen_rules(Client(headers={"Accept-Language": language}).get(address)) == [preset]


def test_a_remembered_choice_comes_before_the_region():
    ana, browser = person(), Client(headers={"Accept-Language": "es-AR"})
    LastAnswers.objects.create(user=ana.user, preset="tradicional")
    browser.force_login(ana.user)
    assert chosen_rules(browser.get("/games/new/")) == ["tradicional"]


def test_the_apis_default_is_the_same_everywhere():
    game = person().post("games/", {"seats": 2}, headers={"Accept-Language": "es-AR"})
    assert ok(game, 201)["rules"] == TRADITIONAL.to_dict()


def test_what_the_layer_leaves_out_is_our_spanish_and_not_djangos():
    layer = entries(RIOPLATENSE / "django")
    rest = [
        entry
        for key, entry in entries(CATALOGS / "django").items()
        if key not in layer and entry.msgstr and not entry.msgctxt
    ]
    with translation.override("es-ar"):
        assert [each.msgid for each in rest if translation.gettext(each.msgid) != each.msgstr] == []


@pytest.mark.parametrize("domain", SOURCES)
def test_the_layer_holds_only_what_differs(domain):
    spanish = entries(CATALOGS / domain)
    assert [
        key
        for key, entry in entries(RIOPLATENSE / domain).items()
        if (entry.msgstr, entry.msgstr_plural) == (spanish[key].msgstr, spanish[key].msgstr_plural)
    ] == []


def test_dates_and_numbers_are_as_in_spanish():
    text = Template('{{ at|date }}; {{ at }}; {{ at|date:"YEAR_MONTH_FORMAT" }}; {{ points }}')
    with translation.override("es-ar"):
        written = text.render(
            Context({"at": datetime(2027, 1, 3, 21, 5, tzinfo=UTC), "points": 1234.5})
        )
    assert written == "3 de enero de 2027; 3 de enero de 2027 a las 21:05; enero de 2027; 1234,5"


@pytest.mark.parametrize("typed", ["3 de setiembre de 2026", "3 set 2026"])
def test_september_is_read_as_it_is_shown(typed):
    assert read_period(typed, date(2027, 1, 1)).first == date(2026, 9, 3)
