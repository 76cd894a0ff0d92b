"""The waiting room and invitations."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.clocks import deadlines
from games.lobby import seating
from games.models import Game
from games.play.tables import locked_table
from tests.games.clubs.helpers import Group
from tests.games.pages.support import visitor
from tests.support.callers import person
from tests.support.games import Match

pytestmark = pytest.mark.django_db


@pytest.fixture
def ana():
    return person("Ana")


def test_a_previewer_reads_an_invitation_and_takes_no_seat(ana):
    match = Match(ana, seats=2, private=True, preset="corta")
    page = visitor().get(f"/games/{match.id}/?invite={match.invite}").text
    assert '<meta property="og:title" content="Ana invites you to play Chinchón">' in page
    assert "2 players · Short game · 1 day a turn" in page
    assert "The game lasts at most 3 hands" in page
    assert visitor().get(f"/games/{match.id}/sit/?invite={match.invite}").status_code == 405
    assert (len(match.table.seats), User.objects.count()) == (1, 1)


def test_an_invitation_seats_a_friend_as_a_guest_with_their_nonce(ana):
    match, friend = Match(ana, seats=2, private=True), visitor()
    for _ in range(2):
        sat = friend.post(f"/games/{match.id}/sit/", {"invite": match.invite, "nonce": "mine"})
        assert sat.url == f"/games/{match.id}/"
    seat = match.table.seats[1]
    assert (match.view()["status"], seat.user.is_guest, seat.nonce) == ("playing", True, "mine")


@pytest.mark.parametrize("invite", ["", "wrong"])
def test_without_its_invitation_a_private_table_does_not_exist(ana, invite):
    match = Match(ana, seats=2, private=True)
    for stranger, status in ((visitor(), 302), (visitor(person()), 404)):
        assert stranger.get(f"/games/{match.id}/?invite={invite}").status_code == status
        assert stranger.post(f"/games/{match.id}/sit/", {"invite": invite}).status_code == 404
    for action in ("leave", "bot"):
        assert stranger.post(f"/games/{match.id}/{action}/", {"level": "easy"}).status_code == 404
    assert not User.objects.filter(is_guest=True).exists()


def test_a_rated_table_sends_a_visitor_to_sign_up_and_back(ana):
    match = Match(ana, seats=2, private=True, rated=True)
    page = visitor().get(f"/games/{match.id}/?invite={match.invite}").text
    assert f"/signup/?next=%2Fgames%2F{match.id}%2F%3Finvite%3D{match.invite}" in page
    assert "/sit/" not in page
    tried = visitor().post(f"/games/{match.id}/sit/", {"invite": match.invite}, follow=True)
    assert "Sign up first." in tried.text
    assert User.objects.count() == 1


def test_whoever_is_late_for_the_last_seat_is_told_so_in_the_lobby():
    late = visitor(person()).post(f"/games/{Match().id}/sit/", follow=True)
    assert late.redirect_chain == [("/lobby/", 302)]
    assert "This game is full" in late.text


def test_only_someone_seated_adds_bots_and_the_last_one_starts_the_game(ana):
    match = Match(ana, seats=3)
    address = f"/games/{match.id}/bot/"
    refused = visitor(person()).post(address, {"level": "easy"}, follow=True)
    assert refused.redirect_chain == [(f"/games/{match.id}/", 302)]
    assert 'class="notice error"' in refused.text
    assert "Chispa" in visitor(ana).post(address, {"level": "medium"}, follow=True).text
    for _ in range(2):
        assert visitor(ana).post(address, {"level": "easy"}).url == f"/games/{match.id}/"
    assert [seat.bot for seat in match.table.seats] == ["", "easy", "medium"]
    assert match.view()["status"] == "playing"


def test_leaving_twice_is_harmless_and_the_closed_table_says_why(ana):
    match = Match(ana, seats=2)
    for _ in range(2):
        assert visitor(ana).post(f"/games/{match.id}/leave/").url == "/lobby/"
    assert "Everyone left" in visitor().get(f"/games/{match.id}/").text


def test_leaving_too_late_resigns_nobody(ana):
    match = Match(ana, person())
    assert visitor(ana).post(f"/games/{match.id}/leave/").url == f"/games/{match.id}/"
    assert match.view()["status"] == "playing"


def test_an_expired_table_says_so(ana):
    match = Match(ana, seats=2, turn_seconds=60)
    page = visitor(ana).get(f"/games/{match.id}/").text
    assert re.search(r'closes in <span data-seconds="3\d{3}">\d\d minutes', page)
    match.let_pass(hours=2)
    Game.objects.update(created_at=timezone.now() - timedelta(hours=2))
    deadlines.sweep()
    assert "It did not fill up in time." in visitor(ana).get(f"/games/{match.id}/").text


def test_a_table_closed_early_does_not_say_that_it_expired(ana):
    match = Match(ana, seats=2)
    with locked_table(match.id) as table:
        seating.close_table(table)
    assert "It was cancelled before" in visitor(ana).get(f"/games/{match.id}/").text


def test_a_bot_that_finds_no_seat_is_refused_in_plain_words(ana):
    tomorrow = (timezone.now() + timedelta(days=1)).isoformat()
    match = Match(ana, person(), starts_at=tomorrow)
    page = visitor(ana).post(f"/games/{match.id}/bot/", {"level": "easy"}, follow=True)
    assert [*map(str, page.context["messages"])] == ["There are more bots than free seats."]


def test_only_someone_whom_the_socket_would_refuse_polls(ana):
    member = person()
    match = Group(ana, member).table(ana, seats=3)
    inside = visitor(member).get(f"/games/{match.id}/").text
    outside = visitor().get(Game.objects.get(pk=match.id).invitation).text

    assert f'data-follow="games/{match.id}/"' in inside
    assert "data-poll" not in inside
    assert "data-poll" in outside
