"""The site says "tú", and has one word for each thing."""

import re

import polib
import pytest
from django import forms
from django.core.exceptions import ValidationError
from django.utils import translation
from rest_framework import serializers

from accounts.notifications import wording
from accounts.notifications.models import Notification
from scripts.messages import CATALOGS
from tests.support.callers import person
from tests.support.games import Match

FORMAL = re.compile(r"\b(usted|asegúrese|introduzca|ingrese|escoja|seleccione|use)\b", re.I)
# The word to use, and those that would mean the same.
VOCABULARY = {
    "robar": r"cog(e|er|es|ió|ido)",
    "descartar": r"tir(an|ar|as)",  # "Tira" is the caption under a card too small for more.
    "sitio": r"asientos?",
    "borrar": r"elimin(?!atoria)\w+",  # An "eliminatoria" is a knock-out.
    "confirmar": r"verific\w+",
    "dispositivo": r"aparatos?",
    "entrar": r"inici(a|ar|o de) sesión",
    "partida": r"(abrir|abre|buscar) (una |la )?mesa|mesas? (abierta|privada|pública)s?",
    "reto": r"duelos?|concursos?",
    "invitar": r"ret(a|as|ar|arte|ado|ó)",
    "club": r"peñas?",
}
# What only Spain says. "Vale" is left alone where it gives a card's worth.
PENINSULAR = re.compile(
    r"\b(vosotr[oa]s|vuestr[oa]s?|os|sois|vais|veis|\w+(áis|éis|steis)"
    r"|móvil(es)?|ordenador(es)?|puls(a|ar)|pinch(a|ar)|apetece|apunt(arme|arte|arse)|apúntate)\b"
    r"|^vale\W*$",
    re.I,
)


def spanish_texts():
    for path in CATALOGS.parent.glob("es*/*/*.po"):
        for entry in polib.pofile(str(path)):
            yield from entry.msgstr_plural.values() or [entry.msgstr]


def test_our_texts_keep_to_one_vocabulary():
    others = re.compile(rf"\b({'|'.join(VOCABULARY.values())})\b", re.I)
    assert [text for text in spanish_texts() if others.search(text) or FORMAL.search(text)] == []


def test_our_texts_read_on_both_sides_of_the_atlantic():
    assert [text for text in spanish_texts() if PENINSULAR.search(text)] == []


@pytest.mark.parametrize(
    ("check", "value"),
    [
        (forms.CharField(max_length=2).clean, "long"),
        (forms.ChoiceField(choices=[("a", "a")]).clean, "b"),
        (forms.EmailField().clean, "ana"),
        (forms.IntegerField().clean, "x"),
        (forms.IntegerField(min_value=1).clean, "0"),
        (forms.IntegerField(max_value=1).clean, "2"),
        (forms.TimeField().clean, "noon"),
        (serializers.CharField(max_length=2).run_validation, "long"),
        (serializers.EmailField().run_validation, "ana"),
        (serializers.IntegerField().run_validation, "x"),
        (serializers.IntegerField(min_value=1).run_validation, 0),
        (serializers.IntegerField(max_value=1).run_validation, 2),
        (serializers.ListField(max_length=1).run_validation, [1, 2]),
        (serializers.URLField().run_validation, "x"),
    ],
)
@pytest.mark.parametrize("language", ["es", "es-ar"])
def test_the_frameworks_messages_do_not_say_usted(check, value, language):
    with translation.override(language):
        with pytest.raises((ValidationError, serializers.ValidationError)) as refused:
            check(value)
        assert not re.search(
            r"\b(Ensure|Enter|Select|valid)\b", str(refused.value).split("code")[0]
        )
        assert not FORMAL.search(str(refused.value))


@pytest.mark.django_db
@pytest.mark.parametrize(("last", "word"), [("Íñigo", "e"), ("Hilario", "e"), ("Hierro", "y")])
def test_a_list_of_names_ends_as_it_is_spoken(last, word):
    me = person()
    Match(me, person("Ana"), person(last))
    with translation.override("es"):
        [started] = wording.lines(
            Notification.objects.filter(inbox__user=me.user).order_by("pk")[:1]
        )
    assert f"Ana {word} {last}" in started.text
