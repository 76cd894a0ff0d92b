import re

import pytest
from django.utils import translation

from chinchon_site.core.refusals import Invalid
from games.tournaments.names import read_names

NAMES = ["Ana", "José Luis", "M.ª Ángeles", "Iñaki O'Neill", "Pepe R."]


@pytest.mark.parametrize(
    "text",
    [
        "Ana\nJosé Luis\nM.ª Ángeles\nIñaki O'Neill\nPepe R.",
        "\ufeffAna\r\n\r\n  Jose\u0301\u00a0 Luis \r\nM.ª Ángeles\rIñaki O'Neill\nPepe R.\n\n\x1a",
        "Ana, José Luis,M.ª Ángeles , Iñaki O'Neill y Pepe R.",
        "Ana; José Luis;M.ª Ángeles;;Iñaki O'Neill; Pepe R.;",
        "Ana,\nJosé Luis,\nM.ª Ángeles,\nIñaki O'Neill,\nPepe R.",
        "Ana, José Luis; M.ª Ángeles\nIñaki O'Neill\n5. Pepe R.",
        "1. Ana.\n2) José Luis\n3.- M.ª Ángeles\n4 - Iñaki O'Neill\n5º Pepe R.\n6.\n7.",
        "1.Ana 2.José Luis 3. M.ª Ángeles 4) Iñaki O'Neill 5. Pepe R.",
        "1. Ana, 2. José Luis, 3. M.ª Ángeles, 4. Iñaki O'Neill, 5. Pepe R.",
        "(1) Ana\n#2 José Luis\nNº 3 M.ª Ángeles\n04: Iñaki O'Neill\n5\tPepe R.",
        "Jugadores:\n- Ana\n• José Luis\n* M.ª Ángeles\n-----\n— Iñaki O'Neill\n·Pepe R.",
        "Se apuntan: Ana, José Luis, M.ª Ángeles, Iñaki O'Neill, Pepe R.",
        'Nombre\n"Ana"\n"José Luis"\n"M.ª Ángeles"\n«Iñaki O\'Neill»\n"Pepe R."',
        "Nº;Nombre\n1;Ana\n2;José Luis\n3;M.ª Ángeles\n4;Iñaki O'Neill\n5;Pepe R.",
        "Fiestas\n\nNº\tNombre\n1\tAna\n2\tJosé Luis\n3\tM.ª Ángeles\n4\tIñaki O'Neill\n5\tPepe R.",
        "```text\n*Ana*\n**José Luis**\n_M.ª Ángeles_\nIñaki O'Neill\nPepe R.\n```",
        "1,Ana\n2,José Luis\n3,M.ª Ángeles\n4,Iñaki O'Neill\n5,Pepe R.",
        "Ana\tJosé Luis\tM.ª Ángeles\tIñaki O'Neill\tPepe R.",
        "1.\u2060 \u2060Ana\n\u200e2. José Luis\n3️⃣ M.ª Ángeles\n🔟 Iñaki O'Neill\ne) Pepe R.",
        "✅ Ana\n▪️ José Luis\n👉🏽 M.ª Ángeles\n☐ Iñaki O'Neill\n+ Pepe R.",
        "1º Ana 2º José Luis 3º M.ª Ángeles 4º Iñaki O'Neill 5º Pepe R.",
        "Nombre,Nº\nAna,1\nJosé Luis,2\nM.ª Ángeles,3\nIñaki O'Neill,4\nPepe R.,5\nTOTAL,5",
        "Apellidos;Nombre;Móvil\n;Ana;600\nLuis;José\nÁngeles;M.ª\nO'Neill;Iñaki\n\nR.;Pepe;no",
        "\tNombre\tPagado\n\tAna\tsí\n\tJosé Luis\n\tM.ª Ángeles\n\tIñaki O'Neill\n\tPepe R.\tno",
        "1- Ana 2- José Luis 3- M.ª Ángeles 4- Iñaki O'Neill 5- Pepe R.",
        "Ana; José Luis; M.ª Ángeles; Iñaki O'Neill y Pepe R.",
        "👉 Aquí:\nJugador 1: Ana\nNº 2: José Luis\nFuera: M.ª Ángeles; Iñaki O'Neill; Pepe R.",
        "Ana\t\nJosé\tLuis\nM.ª\tÁngeles\nIñaki\tO'Neill\nPepe\tR.",
    ],
)
def test_a_list_is_read_however_it_was_written(text):
    assert read_names(text) == NAMES


def test_a_numbered_line_is_one_person_and_a_pair_stays_a_pair():
    assert read_names("1. García, Ana\n2. Ruiz, Luis") == ["García, Ana", "Ruiz, Luis"]
    assert read_names("Ana y Luis\nEva y Pepe") == ["Ana y Luis", "Eva y Pepe"]
    assert read_names("Ana y Luis; Eva y Pepe") == ["Ana y Luis", "Eva y Pepe"]
    assert read_names("Ana 1\nAna 2") == ["Ana 1", "Ana 2"]
    assert read_names("Ana, Luis") == ["Ana", "Luis"]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("1. José\n2. Eva\n3. jose ", "twice: jose\\."),
        ("Eva, PEPE", "twice: PEPE\\."),
        ("García, Ana\nRuiz, Luis", "Is “García, Ana” one person or two"),
        ("Ana Luis Eva Pepe Juan Carmen Lola Paco Inés", "has over 40 letters"),
        ("San Roque\n1. Ana\n2. Eva", "Is “San Roque” a title or a player"),
        ("1. Ana: pagado\n2. Luis", "Is “1. Ana: pagado” a name with a note"),
        ("Luis\nEva: 600111222", "Is “Eva: 600111222” a name with a note"),
        ("1. Luis\n2. Eva:", "Is “2. Eva:” a name with a note"),
        ("1.\n2.\n", "Write the players' names"),
    ],
)
def test_what_is_doubtful_is_named(text, named):
    with translation.override("en"), pytest.raises(Invalid) as refused:
        read_names(text, taken=["Pepe"])
    assert re.search(named, refused.value.detail)
