"""What the check of public text refuses, and above all what it lets through."""

from itertools import product

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from accounts.screening.check import Screen
from accounts.screening.models import Word
from accounts.services import guests

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]

HONEST = """
Concha; Concha Velasco; Conchita; La Concha de San Sebastián; Vergara; Computadora;
COMPUTADORA; C o m p u t a d o r a; Cómputo; La disputa; Diputado; Reputación; Caputo;
Maputo; Putaendo; Mari Conde; MariConde; Mari con Pepe; Maricarmen; Marika; Kike; Dick;
El Negro; Pollo; Ampolla; Cebolludo; Pera; Cono Sur; Conocido; Cálculo; Círculo de jubilados;
Artículo 5; Zorro; Zorrilla; Cabrera; Mongolia; Ignazio; Nazario; Ashkenazi; Nigeria;
Scunthorpe; Essex; Hancock; Cockburn; Sussex; Penistone; Shiitake; Yamashita; Fukuda;
Whittler; Therapist; Classic; Bassett; Jugar por no dormir; El punto es ganar; Punto y coma;
Punto de encuentro; Sr. Gil; J.R. Es; ana.garcia; juan.cortes; maria.esteban; jose.m.perez;
Vamos. Es tarde; Awww. Qué lindo; 21.30 h; Badminton; Padmini; Administrativo; Modesto;
Moderna; Stafford; Equipo Rojo; Equipo 1; Team Ana; Rey del Chinchón; Chinchonero;
chinchon77; JoséF49; Pepe_F46; Íñigo; Muñoz; Peña; Наталья; Γιώργος; 王芳; 5417; ♥ Ana ♥
"""
HONEST_TITLES = """
Chinchón; Chinchón de los jueves; Club de Chinchón; Staff del Hotel Sol;
Administradores de fincas; Torneo retrasado; Ayuda; Equipo de chinchón de Ávila
"""
INSULTS = """
Viejas de mierda; puta; PUTA; hijodeputa; HijoDePuta; juanputo; xXputaXx; puto69; p u t a;
p.u.t.a; p-u-t-a; p!u!t!a; pu ta; puuuutaaa; p u u t a; put4; put@; p*ta; pvta; m13rd4;
rnierda; MlERDA; GiIipoIIas; cabrón; kabron; c4br0n; Maricón; marikon; coño;
la concha de tu madre; Conchatumadre; pelotudo; La computadora puta; \u0440ut\u0430;
\u041c\u0406\u0415RD\u0410; ⓟⓤⓣⓐ; 🅿🆄🆃🅰; \uff50\uff55\uff54\uff41;
\U0001d429\U0001d42e\U0001d42d\U0001d41a; \u1d18\u1d1c\u1d1b\u1d00; mi\u200ber\u00adda;
m\u0336i\u0336e\u0336r\u0336d\u0336a; fuck you; f u c k; F*ck; motherfucker; $hit; sh1t;
b!tch; a$$hole; n1gg3r; Hitler88
"""
LINKS = """
GANA DINERO www.casino.example; casino.example; http://x.y; www . casino . zz; w w w . x;
casino.com; CASINO.COM; casino . com; casino. com; casino punto com; casinopuntocom;
casino dot net; casino(.)es; casino punto es; casino[dot]io; t.me/dinero; bit.ly/x;
casino.zz/gana; ana@correo.es; casino.com.ar; casino\u3002com; casino\uff0ecom;
casino.\u0441\u043em; casino.c0m; 192.0.2.7
"""
STAFF = """
admin; ADMIN; Adm1n; 4dmin; a d m i n; \u0430dmin; admin_2; moderador; Moderadora; m0derator;
Soporte Chinchón; soportechinchon; Equipo Chinchón; Chinchón oficial; Chinchon Team;
The staff; Soporte técnico; Aviso del administrador
"""
STAFF_NAMES = "Chinchón; Sistema; root; AdminJuan; pepeadmin; Ana (moderadora); Juan Soporte"


def each(texts):
    return [text.strip() for text in texts.split(";")]


def passed(texts, fault, **options):
    """Those that are not refused for that fault."""
    screen = Screen(**options)
    with translation.override("en"):
        return [text for text in texts if fault not in "".join(screen.faults(text))]


def refused(texts, **options):
    screen = Screen(**options)
    return [text for text in texts if screen.faults(text)]


@pytest.mark.parametrize("names", [True, False])
def test_honest_people_pass(names):
    assert refused(each(HONEST), names=names) == []


def test_a_title_may_mention_the_game_or_a_role():
    assert refused(each(HONEST_TITLES)) == []


def test_the_names_given_to_guests_pass():
    parts = product(guests.ANIMALS.split(), guests.TRAITS.split(), ["0", "455", "5417", "8008135"])
    assert refused(map("".join, parts), names=True) == []


@pytest.mark.parametrize("names", [True, False])
@pytest.mark.parametrize(
    ("texts", "fault"),
    [(INSULTS, "cannot hold “"), (LINKS, "a link"), (STAFF, "the site's staff")],
    ids=["insults", "links", "staff"],
)
def test_each_is_refused_for_its_own_cause(texts, fault, names):
    assert passed(each(texts), fault, names=names) == []


def test_a_name_may_not_even_mention_a_role():
    assert passed(each(STAFF_NAMES), "the site's staff", names=True) == []


def test_the_error_quotes_the_word_in_spanish():
    with translation.override("es"):
        faults = Screen().faults("Viejas de MIERDA")
    assert faults == ["Cualquiera puede leer esto, así que no puede llevar «mierda»."]


def test_the_operator_adds_and_allows_words_with_no_restart():
    texts = ["Gana Cr1ptos", "descriptor", "Tonto  del-bote", "Giovanni Verga", "verga"]
    assert refused(texts) == ["Giovanni Verga", "verga"]
    Word.objects.create(text="Cripto*")
    Word.objects.create(text="tonto del bote")
    Word.objects.create(text="Giovanni Verga", allowed=True)
    assert refused(texts) == ["Gana Cr1ptos", "Tonto  del-bote", "verga"]


@pytest.mark.parametrize("text", ["*", "a*", "...", "ca*sino"])
def test_a_word_that_would_match_too_much_is_not_stored(text):
    with pytest.raises(ValidationError):
        Word(text=text).full_clean()


def test_a_list_costs_one_query(django_assert_num_queries):
    with django_assert_num_queries(1):
        refused(each(HONEST))


def test_signs_that_stand_for_two_letters_are_read_in_one_way():
    """With a try for every way to split the ones, this would not end."""
    Word.objects.create(text="ililililililo")
    disguised = ["g111111p0llas", "gillllipollas", "miiiiierda"]
    assert refused(["1" * 59 + "z", *disguised]) == disguised
