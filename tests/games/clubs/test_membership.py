"""Joining, leaving and running a club, and what becomes of it when people go."""

import pytest

from accounts.auth import access
from games.clubs import membership
from games.clubs.models import Club, Removal
from tests.games.clubs.helpers import Group, guest
from tests.games.pages.support import visitor
from tests.support.callers import PASSWORD, Caller, ok, person, refusal

pytestmark = pytest.mark.django_db
FORBIDDEN, NOT_FOUND = (403, "forbidden"), (404, "not_found")


@pytest.fixture
def people():
    return person("ana"), person("luis"), person("eva")


def delete(caller):
    ok(caller.post("me/deletion/", {"password": PASSWORD}), 204)


def adopt(visiting, account):
    body = {"username": account.username, "password": PASSWORD, "guest_token": visiting.token}
    ok(Caller().post("tokens/", body), 201)


def test_an_account_starts_a_private_club_and_a_guest_joins_by_its_invite():
    club, paco = Group(person("ana"), name=" Peña\n el  As "), guest()
    assert refusal(paco.post("clubs/", {"name": "Otra"})) == (403, "guest_account")
    assert refusal(club.join(paco, "wrong")) == NOT_FOUND
    seen = ok(paco.get(f"{club.path}?invite={club.invite}"))
    assert (seen["name"], seen["private"], "invite" in seen) == ("Peña el As", True, False)
    assert ok(club.join(paco, f" {club.invite} ")) == ok(club.join(paco))
    assert club.roles() == {"ana": "owner", paco.username: "member"}
    assert [each["id"] for each in paco.read_all("clubs/")] == [club.id]


@pytest.mark.parametrize("name", ["", " \u200b", "x" * 61])
def test_a_club_needs_a_name_that_can_be_read(name):
    ana = person()
    assert list(ana.post("clubs/", {"name": name}).json()["errors"]) == ["name"]
    assert visitor(ana).post("/clubs/", {"name": name}).context["form"].errors["name"]


def test_anyone_sees_and_joins_a_public_club_but_its_games_stay_private(people):
    ana, luis, eva = people
    club = Group(ana, luis, private=False)
    match = club.finish(ana, luis)
    assert len(Caller().read_all(f"{club.path}standings/")) == 2
    assert club.invite not in visitor().get(club.page).text
    assert refusal(eva.get(match.path)) == refusal(eva.get(f"{club.path}games/")) == NOT_FOUND
    ok(eva.post(f"{club.path}join/"))
    ok(eva.get(match.path))


def test_each_role_can_do_its_part_and_no_more(people):
    ana, luis, eva = people
    club = Group(*people)
    for method, path in [("PATCH", ""), ("POST", "invite/"), ("POST", "seasons/"), ("DELETE", "")]:
        assert refusal(luis.request(method, club.path + path)) == FORBIDDEN
    assert refusal(luis.delete(club.member(eva))) == FORBIDDEN
    assert visitor(luis).get(f"{club.page}settings/").status_code == 403
    ok(ana.patch(club.member(luis), {"role": "organiser"}))
    assert ok(luis.patch(club.path, {"preset": "corta"}))["rules"]["hands"] == 3
    assert ok(luis.patch(club.path, {"name": "Otra"}))["rules"]["hands"] == 3
    for refused in (
        luis.patch(club.path, {"private": False}),
        luis.patch(club.member(luis), {"role": "owner"}),
        luis.patch(club.member(eva), {"notify": False}),
        luis.delete(club.member(ana)),
        luis.delete(club.path),
        ana.patch(club.member(ana), {"role": "member"}),
    ):
        assert refusal(refused) == FORBIDDEN
    ok(luis.delete(club.member(eva)), 204)
    ok(ana.patch(club.member(luis), {"role": "owner"}))
    assert club.roles() == {"ana": "organiser", "luis": "owner"}


@pytest.mark.parametrize("private", [True, False])
def test_someone_removed_comes_back_only_with_a_later_invite(people, private):
    ana, luis, eva = people
    club = Group(ana, luis, private=private)
    ok(ana.delete(club.member(luis)), 204)
    renewed = ok(ana.get(club.path))["invite"]
    assert refusal(club.join(luis)) == (NOT_FOUND if private else FORBIDDEN)
    assert club.join(eva).status_code == (404 if private else 200)
    ok(club.join(luis, renewed))


def test_a_club_outlives_its_owners_one_after_another(people):
    ana, luis, eva = people
    paco = guest()
    club = Group(ana, paco, luis, eva)
    ok(ana.patch(club.member(eva), {"role": "organiser"}))
    assert refusal(ana.patch(club.member(paco), {"role": "owner"})) == FORBIDDEN
    delete(ana)
    assert club.roles(luis) == {paco.username: "member", "luis": "member", "eva": "owner"}
    access.suspend(eva.user)
    assert club.roles(luis)["luis"] == "owner"
    ok(luis.post(f"{club.path}leave/"), 204)
    assert club.roles(paco) == {paco.username: "owner", "eva": "member"}


def test_a_club_with_nobody_left_keeps_no_name_and_takes_nobody(people):
    ana, luis, eva = people
    left, closed = Group(ana), Group(luis, eva)
    match = closed.finish(luis, eva)
    delete(ana)
    ok(luis.delete(closed.path), 204)
    assert set(Club.objects.values_list("name", flat=True)) == {""}
    assert refusal(left.join(eva)) == refusal(closed.join(eva)) == NOT_FOUND
    ok(eva.get(f"{match.path}record/"))


def test_export_and_deletion_cover_clubs(people):
    ana, luis, _eva = people
    club, other = Group(ana, luis), Group(ana, luis)
    match = club.finish(ana, luis)
    ok(ana.delete(other.member(luis)), 204)
    export = ok(luis.get("me/export/"))
    assert [(row["name"], row["role"]) for row in export["clubs"]] == [("La peña", "member")]
    assert export["club_games"] == [{"club": club.id, "game": match.id}]
    assert export["removed_from_clubs"] == [{"club": other.id}]
    delete(luis)
    assert (list(club.roles()), Removal.objects.count()) == (["ana"], 0)
    assert [(row["username"], row["points"]) for row in club.standings()] == [("ana", 1)]


@pytest.mark.usefixtures("any_order_of_receivers")
def test_a_guest_who_signs_in_brings_clubs_and_results_but_undoes_no_removal(people):
    ana, luis, _eva = people
    paco = guest()
    new, both, barred = Group(ana, paco), Group(ana, luis, paco), Group(ana, luis, paco)
    thrown_out = Group(ana, paco)
    new.finish(paco, ana)
    ok(ana.patch(both.member(paco), {"role": "organiser"}))
    ok(ana.delete(barred.member(luis)), 204)
    ok(ana.delete(thrown_out.member(paco)), 204)
    adopt(paco, luis)
    assert {each["id"]: each["role"] for each in luis.read_all("clubs/")} == {
        new.id: "member",
        both.id: "organiser",
    }
    assert new.standings()[0]["username"] == "luis"
    assert refusal(thrown_out.join(luis)) == NOT_FOUND
    assert Removal.objects.filter(club=thrown_out.id, user=luis.user).exists()


def test_the_caps_on_members_and_on_clubs(people, monkeypatch, settings):
    ana, luis, eva = people
    settings.THROTTLE = True
    monkeypatch.setattr(membership, "MOST_MEMBERS", 2)
    monkeypatch.setattr(membership, "MOST_CLUBS", 1)
    club = Group(ana, luis)
    assert refusal(club.join(eva)) == (409, "club_full")
    ok(club.join(luis))
    assert refusal(Group(eva).join(luis)) == (429, "throttled")
    assert refusal(ana.post("clubs/", {"name": "Otra"})) == (429, "throttled")


def test_a_form_sent_twice_starts_one_club():
    page, form = visitor(person()), {"name": "La peña", "csrfmiddlewaretoken": "one page"}
    assert page.post("/clubs/", form).url == page.post("/clubs/", form).url
    assert Club.objects.count() == 1


def test_a_refused_name_keeps_the_invitation():
    club = Group(person())
    form = {"invite": club.invite, "nickname": "Paco (el del bar)"}
    page = visitor().post(f"{club.page}join/", form, follow=True)
    assert "without the signs" in page.text
    assert 'id="join"' in page.text
