import threading
import time
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command

from accounts.auth import rates
from accounts.models import User
from accounts.services import signup
from chinchon_site.core.refusals import Invalid
from tests.accounts.notifications.support import together
from tests.support.accounts import ask_for_token, browser_of
from tests.support.callers import PASSWORD, Caller, ok, person, refusal, unique_name

pytestmark = pytest.mark.django_db

BAD_NAMES = [
    *["a", "a" * 21, "ana maria", "bot:easy", "closed:1", "<b>", "=1+1", "a@b.es", "..", "a/b"],
    *["Anónimo", "an\u0430", "a\u200bna", "\u3164\u3164", "\u0251na", "ana\u0336\u0336"],
]


def sign_up(username, password=PASSWORD, **more):
    return Caller().post("accounts/", {"username": username, "password": password, **more})


@pytest.mark.parametrize("name", ["Íñigo", "jo", "M.José_7", "x" * 20, "Иван", "山田たろう", "42"])
def test_a_name_is_one_name_in_any_case_and_unicode_form(name):
    assert ok(sign_up(f" {unicodedata.normalize('NFD', name)} "), 201)["username"] == name
    assert list(ok(sign_up(name.upper()), 400)["errors"]) == ["username"]
    assert ok(ask_for_token(f" {name.swapcase()}"), 201)["username"] == name


@pytest.mark.parametrize("name", BAD_NAMES)
def test_api_page_and_command_refuse_a_bad_name_alike(name):
    [reason] = ok(sign_up(name), 400)["errors"]["username"]
    page = browser_of().post("/signup/", {"username": name, "password": PASSWORD})
    assert page.context["form"].errors == {"username": [reason]}
    with pytest.raises(CommandError, match=reason[:20]):
        call_command("createsuperuser", interactive=False, username=name, email="")
    assert not User.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_of_two_sign_ups_at_once_for_names_drawn_alike_one_succeeds(monkeypatch):
    both_checked, save = threading.Barrier(2), User.save
    monkeypatch.setattr("accounts.auth.passwords.hash_of", lambda _: str(both_checked.wait(30)))
    monkeypatch.setattr(User, "save", lambda user: time.sleep(0.2) or save(user))

    def attempt(name):
        try:
            signup.sign_up(name, PASSWORD)
        except Invalid:
            return "refused"
        return "made"

    assert sorted(together(lambda: attempt("Coco"), lambda: attempt("C0co"))) == ["made", "refused"]


def test_of_six_sign_ups_at_once_for_one_name_one_succeeds(server):
    name = unique_name("ñu")

    def attempt(spelling):
        body = {"username": spelling, "password": PASSWORD}
        return Caller(server=server).post("accounts/", body).status_code

    with ThreadPoolExecutor(6) as pool:
        statuses = pool.map(attempt, [name, name.upper(), name.title()] * 2)
    assert sorted(statuses) == [201, 400, 400, 400, 400, 400]


@pytest.mark.parametrize("password", ["corta12", "12345678", "Password", "Contraseña", " " * 9])
def test_weak_passwords_are_refused(password):
    assert list(ok(sign_up("ana", password), 400)["errors"]) == ["password"]


@pytest.mark.parametrize("password", ["correct-horse-9", "anabelen1", "73920184"])
def test_plain_passwords_are_enough(password):
    ok(sign_up("anabelen", password), 201)


def test_a_password_keeps_its_spaces_but_not_its_unicode_form():
    password = " mañana juego "
    browser_of().post("/signup/", {"username": "ana", "password": password})
    assert refusal(ask_for_token("ana", password.strip())) == (401, "bad_credentials")
    ok(ask_for_token("ana", unicodedata.normalize("NFD", password)), 201)


def test_a_stale_token_does_not_stand_in_the_way_of_a_new_one():
    body = {"username": person().username, "password": PASSWORD}
    ok(Caller("chn_revoked").post("tokens/", body), 201)


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/g/?invite=a", "/g/?invite=a"),
        ("//example.invalid/", "/"),
        ("http://localhost:1/", "/"),
    ],
)
def test_next_is_followed_only_within_the_site(wanted, reached):
    body = {"username": "ana", "login": "ana", "password": PASSWORD}
    for page in ("/signup/", "/login/"):
        assert browser_of().post(page, body, query_params={"next": wanted}).url == reached


def test_pages_admin_and_api_share_one_sign_in_limit(settings):
    settings.THROTTLE = True
    person("ana")
    for _ in range(rates.SIGN_IN_AS_ONE_NAME.count):
        assert refusal(ask_for_token("Ana", "wrong")) == (401, "bad_credentials")
    body = {"login": "ana", "username": "ana", "password": PASSWORD}
    pages = [browser_of().post(page, body) for page in ("/login/", "/admin/login/")]
    for answer in [ask_for_token("ana"), *pages]:
        assert answer.status_code == 429
        assert 0 < int(answer["Retry-After"]) <= 300
    assert browser_of().post("/login/", body, REMOTE_ADDR="192.0.2.7").status_code == 302
    settings.THROTTLE = False
    assert browser_of().post("/login/", body).status_code == 302


def test_a_classroom_can_sign_up_but_not_without_end(settings):
    settings.THROTTLE = True
    for pupil in range(rates.SIGN_UP.count):
        ok(sign_up(f"pupil{pupil}"), 201)
    assert refusal(sign_up("ana")) == (429, "throttled")
    page = browser_of().post("/signup/", {"username": "ana", "password": PASSWORD})
    assert page.status_code == 429
