import pytest

from tests.games.pages.support import visitor
from tests.support.callers import PASSWORD, ok, person
from tests.support.games import Match

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


def sign_in_from(browser, address, caller):
    form = browser.get(address).url
    assert form.startswith("/login/?next=")
    return browser.post(form, {"login": caller.username, "password": PASSWORD}, follow=True)


def challenge(rival):
    return ok(person().post("challenges/", {"username": rival.username}), 201)["id"]


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("as_a_guest", [False, True])
def test_a_marked_link_leads_through_signing_in_to_my_seat(private, as_a_guest):
    match, browser = Match(private=private), visitor(as_a_guest and person(is_guest=True))
    page = sign_in_from(browser, f"/games/{match.id}/?mine", match.players[1])
    assert page.redirect_chain == [(f"/games/{match.id}/", 302)]
    assert page.context["view"]["you"]["seat"] == 1


def test_a_marked_link_leads_to_my_challenge():
    ana = person()
    page = sign_in_from(visitor(), f"/games/{challenge(ana)}/?mine", ana)
    assert page.context["table"].my_reservation


def test_a_guest_with_a_seat_or_a_challenge_is_not_asked_to_sign_in():
    guest = person(is_guest=True)
    for game in (Match(guest, person(), private=True).id, challenge(guest)):
        assert visitor(guest).get(f"/games/{game}/?mine").url == f"/games/{game}/"


@pytest.mark.parametrize("page", ["", "sheet/", "replay/", "deals/"])
def test_signed_out_a_private_game_and_an_unknown_one_look_alike(page):
    for game in (Match(private=True).id, "AAAAAAAA"):
        assert visitor().get(f"/games/{game}/{page}").url == f"/login/?next=/games/{game}/{page}"


def test_only_someone_who_may_have_another_account_is_offered_to_sign_in():
    for game, offer in ((Match().id, "Your game?"), (challenge(person()), "Is it for you?")):
        visitors = (visitor(), visitor(person(is_guest=True)), visitor(person()))
        assert [offer in one.get(f"/games/{game}/").text for one in visitors] == [True, True, False]
