import pytest

from games.tournaments.names import Reading
from tests.games.tournaments.helpers import Cup
from tests.support.callers import ok, person

NAMES = ["Ana", "José Luis", "M.ª Ángeles", "Iñaki O'Neill", "Pepe R."]
CLEAR = {
    "Nombre;Primer apellido;Segundo apellido\nRosa;Gil;Mora": ["Rosa Gil Mora"],
    "Nº;Apellidos y nombre;Localidad\n1;Gil Mora, Rosa;Teruel": ["Gil Mora, Rosa"],
    'Pepe "el Rubio"\nPepe (el del bar, 2º)': ['Pepe "el Rubio"', "Pepe (el del bar, 2º)"],
    'Pepe "el Rubio", Pepe (el del bar, 2º)': ['Pepe "el Rubio"', "Pepe (el del bar, 2º)"],
    "Pepe (el del bar, 2º)": ["Pepe (el del bar, 2º)"],
    '"El Rubio" Pepe\nLuis "el alto, hijo"': ['"El Rubio" Pepe', 'Luis "el alto, hijo"'],
    'Móvil,Nombre\n600 111 222,"Gil, Rosa"': ["Gil, Rosa"],
    "Rosa;rosa@example.test;12345678Z\nLuis;;+34 600 111 222": ["Rosa", "Luis"],
    "1. García, Ana\n2. Ruiz, Luis": ["García, Ana", "Ruiz, Luis"],
    "Ana y Luis; Eva y Pepe": ["Ana y Luis", "Eva y Pepe"],
    "Jugador 1\nJugador 2\n7 de Oros": ["Jugador 1", "Jugador 2", "7 de Oros"],
    "Segundo apellido;Primer apellido;Nombre\nMora;Gil;Rosa": ["Rosa Gil Mora"],
    "Nombre,Notas\nAna,paga; luego\nLuis,": ["Ana", "Luis"],
    "Ana, Luis": ["Ana", "Luis"],
}
# What the page shows, and the words that its question and the API's refusal quote.
DOUBTFUL = [
    (
        "Rosa,Gil,rosa@example.test\nLuis,Mora,600111222",
        ["Rosa Gil", "Luis Mora"],
        "Rosa, Gil, rosa@example.test",
    ),
    (
        "Ana, Luis, José Ortega y Gasset",
        ["Ana", "Luis", "José Ortega y Gasset"],
        "José Ortega y Gasset",
    ),
    ("Ana, Mari Luz y Juan", ["Ana", "Mari Luz y Juan"], "Mari Luz y Juan"),
    ("García López, Ana\nPepe", ["García López, Ana", "Pepe"], "García López, Ana"),
    ("García López, Ana", ["García López", "Ana"], "García López, Ana"),
    (
        "Equipo A\nAna\nLuis\nJugadores\nEva",
        ["Equipo A", "Ana", "Luis", "Jugadores", "Eva"],
        "Jugadores",
    ),
    ("San Roque\n1. Ana\n2. Eva", ["San Roque", "Ana", "Eva"], "San Roque"),
    ("Fiestas\nAna;1\nEva;2", ["Fiestas", "Ana", "Eva"], "Fiestas"),
    ("Fiestas\nNº\tNombre\n1\tAna", ["Ana"], "Fiestas"),
    ("1. Ana: pagado\n2. Luis", ["Ana: pagado", "Luis"], "Ana: pagado"),
    ("Nombre;Cuota\nAna;5\nTOTAL;5", ["Ana", "TOTAL"], "TOTAL"),
    ("Nombre;Localidad\nAna;Teruel\n;Soria", ["Ana"], "Soria"),
    ("Nombre,Nº\nGil, Rosa,1", ["Gil"], "Gil, Rosa, 1"),
    ("Jugador;Nombre\nLa Rubia;Ana", ["La Rubia"], "Jugador, Nombre"),
    ("Ana, Luis; Eva", ["Ana, Luis", "Eva"], "Ana, Luis"),
    ("1. Ana 2. Luis", ["Ana 2. Luis"], "Ana 2. Luis"),
    ('"Ana\nLuis"', ["Ana Luis"], "Ana Luis"),
]


@pytest.mark.parametrize(
    "text",
    [
        "Ana\nJosé Luis\nM.ª Ángeles\nIñaki O'Neill\nPepe R.",
        "\ufeffAna\r\n\r\n  Jose\u0301\u00a0 Luis \r\nM.ª Ángeles\rIñaki O'Neill\nPepe R.\n\n\x1a",
        "Ana, José Luis,M.ª Ángeles , Iñaki O'Neill, Pepe R.",
        "Ana; José Luis;M.ª Ángeles;;Iñaki O'Neill; Pepe R.;",
        "Ana,\nJosé Luis,\nM.ª Ángeles,\nIñaki O'Neill,\nPepe R.",
        "1. Ana\n2) José Luis\n3.- M.ª Ángeles\n4 - Iñaki O'Neill\n5º Pepe R.\n6.\n7.",
        "1 Ana\n#2 José Luis\nNº 3 M.ª Ángeles\n4 Iñaki O'Neill\n5 Pepe R.",
        "1. Ana, 2. José Luis, 3. M.ª Ángeles, 4. Iñaki O'Neill, 5. Pepe R.",
        "Jugadores:\n- Ana\n• José Luis\n* M.ª Ángeles\n-----\n— Iñaki O'Neill\n·Pepe R.",
        'Nombre\n"Ana"\n"José Luis"\n"M.ª Ángeles"\nIñaki O\'Neill\n"Pepe R."',
        "Nº;Nombre\n1;Ana\n2;José Luis\n3;M.ª Ángeles\n4;Iñaki O'Neill\n5;Pepe R.",
        "*Ana*\n**José Luis**\n_M.ª Ángeles_\nIñaki O'Neill\nPepe R.",
        "1,Ana\n2,José Luis\n3,M.ª Ángeles\n4,Iñaki O'Neill\n5,Pepe R.",
        "Ana\tJosé Luis\tM.ª Ángeles\tIñaki O'Neill\tPepe R.",
        "1.\u2060 \u2060Ana\n\u200e2. José Luis\n3️⃣ M.ª Ángeles\n🔟 Iñaki O'Neill\ne) Pepe R.",
        "✅ Ana\n▪️ José Luis\n👉🏽 M.ª Ángeles\n☐ Iñaki O'Neill\n+ Pepe R.",
        "Apellidos;Nombre;Móvil\n;Ana;600\nLuis;José\nÁngeles;M.ª\nO'Neill;Iñaki\n\nR.;Pepe;no",
        "\tNombre\tPagado\n\tAna\tsí\n\tJosé Luis\n\tM.ª Ángeles\n\tIñaki O'Neill\n\tPepe R.\tno",
    ],
)
def test_a_list_is_read_however_it_was_written(text):
    reading = Reading(text)
    assert (reading.names, reading.doubts()) == (NAMES, [])


def entered(**body):
    return [row["name"] for row in Cup(in_person=True, **body).rows("standings")]


def refused(**body):
    body = {"name": "Copa", "format": "swiss", "in_person": True, **body}
    return ok(person().post("tournaments/", body), 400)["detail"]


@pytest.mark.parametrize("text", CLEAR)
def test_the_api_takes_a_clear_list(db, text):
    assert entered(names=text) == CLEAR[text]


@pytest.mark.parametrize(("text", "shown", "quoted"), DOUBTFUL)
def test_a_doubtful_list_is_shown_whole_and_the_api_says_what_is_doubtful(db, text, shown, quoted):
    assert Reading(text).names == shown
    assert f"“{quoted}”" in refused(names=text)
    assert entered(entrants=shown) == shown


def test_columns_can_be_chosen_and_can_be_different_players():
    text = "Rosa;Gil;Teruel\nLuis;Mora;Soria"
    assert Reading(text, [0, 1]).names == ["Rosa Gil", "Luis Mora"]
    assert Reading(text, [0, 2], apart=True).names == ["Rosa", "Teruel", "Luis", "Soria"]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ({"names": "1. José\n2. Eva\n3. jose "}, "twice: jose."),
        ({"names": "Ana Luis Eva Pepe Juan Carmen Lola Paco Inés"}, "has over 40 letters"),
        ({"names": "Luis\nEva 600 111 222"}, "Take the address or number out of “Eva 600"),
        ({"entrants": ["Eva eva@example.test"]}, "Take the address or number out"),
        ({"names": "1.\n2.\n"}, "Write the players' names"),
        ({"names": "Ana", "entrants": ["Luis"]}, "not both"),
    ],
)
def test_what_cannot_be_a_list_of_players_is_named(db, body, said):
    assert said in refused(**body)
