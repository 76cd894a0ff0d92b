"""Names and addresses, as people write them."""

from datetime import timedelta
from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.db.models import F

from accounts.auth import rates
from accounts.models import HeldName, User
from accounts.names import casefolded
from accounts.services import closing
from accounts.services.jobs import forget_held_names
from games.rankings.models import NameEnding
from tests.accounts.services.test_sign_up import sign_up
from tests.support.accounts import ask_for_token, new_guest, sent_mail, verify
from tests.support.callers import Caller, ok, person, refusal

pytestmark = pytest.mark.django_db

CYRILLIC_COCO, ISIK = "\u0421\u043e\u0441\u043e", "Iş\u0131k"
WRITTEN, POSTED = "eva@españa.example", "eva@xn--espaa-rta.example"
upgrade = import_module("accounts.migrations.0005_one_spelling")


@pytest.mark.parametrize(
    ("name", "typed"),
    [("İlker", "ilker"), (ISIK, "IŞIK"), ("Νίκος", "Νικος".upper())],
)
def test_case_tells_no_names_apart_in_any_alphabet(name, typed):
    ok(sign_up(name), 201)
    assert ok(ask_for_token(typed), 201)["username"] == name
    ok(sign_up(typed), 400)


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("Coco", CYRILLIC_COCO, 400),
        (CYRILLIC_COCO, "coco", 400),
        ("Coco", "C0co", 400),
        ("Lola", "LoIa", 400),
        ("marta", "rnarta", 400),
        ("Begoña", "Begona", 201),
        ("Marta", "rnarta", 400),
        ("Søren", "Soren", 201),
        ("Lila", "Lili", 201),
        ("ana1", "ana2", 201),
    ],
)
def test_a_name_drawn_like_anothers_is_refused(first, second, status):
    ok(sign_up(first), 201)
    ok(sign_up(second), status)


def test_a_closed_accounts_name_is_held_for_90_days():
    guest = new_guest()
    for user in (person("Coco").user, User.objects.named(guest.username).get()):
        closing.close_account(user)
    ok(sign_up(guest.username), 201)
    HeldName.objects.update(until=F("until") - timedelta(days=89))
    forget_held_names.run()
    assert {sign_up(name).status_code for name in ("COCO", CYRILLIC_COCO)} == {400}
    HeldName.objects.update(until=F("until") - timedelta(days=1))
    ok(sign_up("Coco"), 201)
    forget_held_names.run()
    assert not HeldName.objects.exists()


def test_a_challenge_suggests_the_name_with_its_accents():
    person("Begoña")
    [fault] = ok(person().post("challenges/", {"username": "begona"}), 400)["errors"]["username"]
    assert fault.endswith("Do you mean Begoña?")


@pytest.mark.parametrize("given", [WRITTEN, POSTED])
def test_a_domain_is_one_domain_in_both_spellings(given):
    eva = person()
    verify(eva, given)
    assert ok(eva.get("me/"))["email"] == WRITTEN
    for typed in (WRITTEN.upper(), POSTED):
        assert ok(ask_for_token(typed), 201)["username"] == eva.username
        ok(Caller().post("password-resets/", {"email": typed}), 202)
    assert [mail.to for mail in sent_mail()] == [[POSTED]] * 3


def test_spellings_of_an_address_share_one_allowance_of_guesses(settings):
    settings.THROTTLE = True
    for _ in range(rates.SIGN_IN_AS_ONE_NAME.count):
        ask_for_token(WRITTEN, "wrong")
    assert refusal(ask_for_token(POSTED, "wrong")) == (429, "throttled")


def as_0_2_stored(name, email=""):
    user = person().user
    key = casefolded(name)
    User.objects.filter(pk=user.pk).update(username=name, name_key=key, search_key=key, look_key="")
    if email:
        EmailAddress.objects.create(user=user, email=email, verified=True)


def test_old_accounts_keep_their_names_though_they_now_collide():
    names = ["İlker", "ilker", "\u0131lker", "Coco", CYRILLIC_COCO, "İpek", ISIK]
    for name in names:
        as_0_2_stored(name)
    upgrade.key_names(apps, None)
    import_module("games.rankings.migrations.0004_index_dotless_i").index_again(apps, None)
    assert NameEnding.objects.get(ending=b"isik").user.username == ISIK
    for user in User.objects.all():
        user.clean()
        user.save()
    assert [ok(ask_for_token(name), 201)["username"] for name in names] == names
    assert ok(ask_for_token("ipek"), 201)["username"] == "İpek"


def test_old_names_are_guarded_against_look_alikes():
    as_0_2_stored("Coco")
    upgrade.key_names(apps, None)
    ok(sign_up(CYRILLIC_COCO), 400)


def test_the_look_keys_of_0_3_are_rebuilt():
    person("Sørern")
    User.objects.update(look_key="sorern")
    import_module("accounts.migrations.0010_unicode_look_keys").key_looks(apps, None)
    ok(sign_up("Sørem"), 400)
    ok(sign_up("Sorern"), 201)


def test_old_addresses_go_on_signing_in():
    owners = {WRITTEN: "eva", POSTED: "eva2", f"l{WRITTEN}": "leva"}
    for email, name in owners.items():
        as_0_2_stored(name, email)
    upgrade.respell_addresses(apps, None)
    for email, name in (owners | {f"l{POSTED}": "leva"}).items():
        assert ok(ask_for_token(email), 201)["username"] == name
