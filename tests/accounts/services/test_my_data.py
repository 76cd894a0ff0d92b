import pytest
from django.apps import apps
from django.contrib.sessions.models import Session

from accounts.models import User
from tests.support.accounts import browser_of, new_guest, verify
from tests.support.callers import PASSWORD, Caller, ok, person, refusal, whole

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("any_order_of_receivers")]

NAME, EMAIL = "Remedios", "reme@example.com"


def everything_stored():
    rows = [list(model._base_manager.values()) for model in apps.get_models()]
    return str([rows, [session.get_decoded() for session in Session.objects.all()]]).lower()


@pytest.fixture
def remedios():
    caller, luis = person(NAME, time_zone="America/Lima"), person("luis")
    verify(caller, EMAIL)
    ok(caller.put("players/luis/follow/"), 204)
    ok(caller.post("players/luis/report/", {"reason": "spam", "comment": f"Soy {NAME}"}), 201)
    ok(luis.post(f"players/{NAME}/report/", {"reason": "spam", "quote": f"{NAME} vende"}), 201)
    return caller


@pytest.fixture
def admin():
    return browser_of(person(is_staff=True, is_superuser=True).user)


def test_the_export_holds_my_data_and_no_secret(remedios):
    download = whole(browser_of(remedios.user).get("/account/export/"))
    assert download["Content-Disposition"].startswith("attachment")
    for data in (download.json(), ok(remedios.get("me/export/"))):
        assert data["account"]["email"] == EMAIL
        assert [row["username"] for row in data["following"] + data["reports"]] == ["luis"] * 2
    for secret in (remedios.user.password, remedios.user.tokens.get().digest, "vende"):
        assert secret not in download.text


@pytest.mark.parametrize("door", ["api", "page", "admin", "admin list"])
def test_deleting_erases_the_person_and_holds_the_name(remedios, admin, door):
    pk, phone = remedios.user.pk, browser_of()
    assert phone.post("/login/", {"login": EMAIL, "password": PASSWORD}).status_code == 302
    if door == "api":
        ok(remedios.post("me/deletion/", {"password": PASSWORD}), 204)
    elif door == "page":
        browser_of(remedios.user).post("/account/delete/", {"password": PASSWORD})
    elif door == "admin":
        admin.post(f"/admin/accounts/user/{pk}/delete/", {"post": "yes"})
    else:
        choice = {"action": "delete_selected", "_selected_action": pk, "post": "yes"}
        admin.post("/admin/accounts/user/", choice)
    stored = everything_stored()
    assert [text for text in (NAME, EMAIL, "America/Lima") if text.lower() in stored] == []
    assert User.objects.get(pk=pk).username == f"closed:{pk}"
    assert refusal(remedios.get("me/")) == (401, "not_authenticated")
    assert phone.get("/account/").status_code == 302
    ok(Caller().post("accounts/", {"username": NAME, "password": PASSWORD}), 400)


def test_deleting_takes_the_password_unless_there_is_none():
    ana = person()
    for body in ({}, {"password": "wrong"}):
        assert refusal(ana.post("me/deletion/", body)) == (400, "invalid")
    ok(ana.get("me/"))
    ok(new_guest().post("me/deletion/"), 204)


def test_the_admin_shows_no_secret(remedios, admin):
    token = remedios.user.tokens.get()
    for path in ("user/", f"user/{token.user_id}/change/", "token/", f"token/{token.pk}/change/"):
        page = admin.get(f"/admin/accounts/{path}").text
        assert NAME in page
        assert token.digest[:8] not in page
        assert remedios.user.password[-12:] not in page


def test_the_admin_renames_by_the_same_rules(remedios, admin):
    for name, kept in [("LUIS", NAME), ("a b", NAME), ("Reme", "Reme")]:
        form = {"username": name, "is_active": "on"}
        admin.post(f"/admin/accounts/user/{remedios.user.pk}/change/", form)
        assert User.objects.named(kept).get() == remedios.user


def test_deleting_resigns_my_game_and_leaves_my_opponent_its_history(remedios):
    rival = person()
    game = ok(remedios.post("games/", {"seats": 2}), 201)["id"]
    seat = ok(rival.post(f"games/{game}/join/"))["you"]["seat"]
    ok(remedios.post("me/deletion/", {"password": PASSWORD}), 204)
    view = ok(rival.get(f"games/{game}/"))
    assert (view["status"], view["winners"]) == ("finished", [seat])
    assert NAME.lower() not in everything_stored()


@pytest.mark.parametrize("search", ["user/?password__startswith=a", "token/?digest__gt=8"])
def test_the_admins_filters_cannot_spell_out_a_secret(admin, search):
    assert admin.get(f"/admin/accounts/{search}").status_code == 400
    assert admin.get("/admin/accounts/user/?is_active__exact=1").status_code == 200
