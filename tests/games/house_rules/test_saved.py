import re

import pytest

from accounts.services.signals import account_closing, guest_adopted
from games.engine.rules import build_rules
from games.house_rules.forms import RulesForm
from games.house_rules.saved import MOST_SAVED
from tests.support.accounts import exported
from tests.support.callers import Caller, ok, person, refusal

pytestmark = pytest.mark.django_db


def save(caller, name, **rules):
    return caller.post("saved-rules/", {"name": name, "rules": rules})


def limits(caller):
    return {own["name"]: own["rules"]["limit"] for own in caller.read_all("saved-rules/")}


def test_a_name_saved_again_in_any_case_replaces_its_rules():
    ana = person()
    first = ok(save(ana, "Peña  ñ", limit=70), 201)
    assert first["differences"] == ["Whoever goes over 70 points is out."]
    assert ok(save(ana, " PEN\u0303A Ñ", limit=50))["id"] == first["id"]
    assert limits(ana) == {"PEÑA Ñ": 50}


def test_saved_rules_are_their_owners_alone(client):
    ana, luis = person(), person()
    own = ok(save(ana, "Casa"), 201)["id"]
    assert limits(luis) == {}
    assert refusal(luis.delete(f"saved-rules/{own}/")) == (404, "not_found")
    assert refusal(Caller().get("saved-rules/")) == (401, "not_authenticated")
    assert not RulesForm({"rules-choice": f"saved-{own}"}, user=luis.user).is_valid()
    client.force_login(luis.user)
    assert client.get(f"/rules/saved/{own}/").status_code == 404
    ok(ana.delete(f"saved-rules/{own}/"), 204)
    assert limits(ana) == {}


def test_the_cap_stops_new_names_but_not_replacements(settings):
    settings.THROTTLE = True
    ana = person()
    for number in range(MOST_SAVED):
        ok(save(ana, f"mesa {number}"), 201)
    assert refusal(save(ana, "otra")) == (409, "too_many_saved_rules")
    assert list(RulesForm({"rules-name": "otra"}, user=ana.user).errors) == ["name"]
    ok(save(ana, "mesa 3", limit=70))


def test_the_page_saves_offers_and_deletes(client):
    ana = person()
    client.force_login(ana.user)
    assert client.post("/rules/saved/", {"rules-limit": "70"}).context["picker"].errors["name"]
    data = {"rules-choice": "corta", "rules-limit": "70", "rules-name": "<b>Casa</b>"}
    assert "&lt;b&gt;Casa" in client.post("/rules/saved/", data, follow=True).text
    own = ana.user.saved_rules.get()
    picker = RulesForm({"rules-choice": f"saved-{own.pk}"}, user=ana.user)
    assert picker.is_valid()
    assert picker.rules == build_rules("corta", {"limit": 70})
    client.post(f"/rules/saved/{own.pk}/delete/")
    assert limits(ana) == {}


def test_they_follow_a_guest_are_exported_and_are_erased():
    guest, ana = person(), person()
    for caller, name, limit in ((guest, "Casa", 50), (guest, "Bar", 60), (ana, "casa", 70)):
        ok(save(caller, name, limit=limit), 201)
    guest_adopted.send(None, guest=guest.user, user=ana.user)
    assert limits(ana) == {"Bar": 60, "casa": 70}
    assert [own["name"] for own in exported(ana)["saved_rules"]] == ["Bar", "casa"]
    account_closing.send(None, user=ana.user)
    assert not ana.user.saved_rules.exists()


def test_the_presets_are_listed_for_anyone():
    presets = {one["preset"]: one for one in Caller().read_all("presets/")}
    assert presets["rioplatense"]["rules"] == build_rules("rioplatense").to_dict()
    assert presets["corta"]["rules_url"] == "/rules/?preset=corta"


def test_a_page_never_replaces_rules_by_their_name(client):
    ana = person()
    client.force_login(ana.user)
    ok(save(ana, "Casa de la abuela", limit=70), 201)
    bar = ok(save(ana, "Bar", limit=60), 201)["id"]
    form = {"rules-name": "casa de la ABUELA", "rules-limit": "50"}
    for address in ("/rules/saved/", f"/rules/saved/{bar}/"):
        assert list(client.post(address, form).context["picker"].errors) == ["name"]
    client.post(f"/rules/saved/{bar}/", form | {"rules-name": "Peña"})
    assert limits(ana) == {"Casa de la abuela": 70, "Peña": 50}


def test_a_deletion_can_be_undone(client):
    ana = person()
    client.force_login(ana.user)
    own = ok(save(ana, "Casa", limit=70, hands=5, chinchon=-50), 201)
    page = client.post(f"/rules/saved/{own['id']}/delete/", follow=True)
    undo = page.text.partition("</form>")[0]
    client.post("/rules/saved/", dict(re.findall(r'name="(rules-\w+)" value="([^"]*)"', undo)))
    assert [(one["name"], one["rules"]) for one in ana.read_all("saved-rules/")] == [
        ("Casa", own["rules"])
    ]


def test_the_rules_page_hands_its_rules_on(client):
    client.force_login(person().user)
    page = client.get("/rules/?limit=70").text
    for address in ("/games/new/", "/rules/saved/", "/scorepad/"):
        assert f'href="{address}?limit=70' in page
        assert 'name="rules-limit" value="70"' in client.get(f"{address}?limit=70").text
