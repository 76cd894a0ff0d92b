"""The home page, the lobby, my games, and vacation days."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Block
from chinchon_site.core.paging import PAGE_SIZE
from games.lobby.absence import DESERTED_AFTER
from games.models import Game, Seat
from games.play import vacations
from tests.games.pages.support import listed, visitor
from tests.support.callers import person
from tests.support.games import Match

pytestmark = pytest.mark.django_db

LISTS = ["/", "/lobby/", "/games/"]


def game_waiting_for(player, other, **terms):
    match = Match(player, other, **terms)
    if match.on_turn is not player:
        match.play_turn()
    return match


def test_the_home_page_shows_a_stranger_games_to_watch_and_every_section():
    playing, waiting = Match(), Match(person(), seats=3)
    response = visitor().get("/")
    assert listed(response) == [playing.id, waiting.id]
    for address in ("/lobby/", "/rules/", "/rankings/", "/scorepad/"):
        assert f'href="{address}"' in response.text


@pytest.mark.parametrize("address", LISTS)
def test_a_private_game_appears_to_no_stranger(address):
    ana = person()
    hidden = [Match(ana, seats=2, private=True), Match(ana, person(), private=True)]
    for stranger in (visitor(), visitor(person())):
        page = stranger.get(address).text
        assert not any(word in page for match in hidden for word in (match.id, ana.username))


@pytest.mark.parametrize("address", LISTS)
def test_a_list_shows_no_card_but_the_top_discard(address):
    match = Match(person(), person(), turn_seconds=60)
    readers = [visitor(match.players[0])] + ([] if address == "/games/" else [visitor()])
    for reader in readers:
        page = reader.get(address)
        assert listed(page) == [match.id]
        rows = "".join(re.findall(r"<li [^>]*data-game.*?</li>", page.text, re.S))
        assert rows
        shown = set(re.findall(r"#card-(\d+\w)", rows))
        assert shown <= {match.view()["discard_top"]}


@pytest.mark.parametrize("address", LISTS)
@pytest.mark.sqlite
def test_the_number_of_queries_does_not_grow_with_the_rows(address):
    ana, luis, eva = person(), person(), person()
    counts, rows = [], []
    for _ in range(3):
        Match(ana, luis), Match(luis, eva), Match(ana, seats=3), Match(eva, seats=3, bots=["easy"])
        Match(ana, eva).resign(ana)
        reader = visitor(ana)
        reader.get(address)
        with CaptureQueriesContext(connection) as queries:
            rows.append(len(listed(reader.get(address))))
        counts.append(len(queries))
    assert rows[0] < rows[-1]
    assert len(set(counts)) == 1


def test_the_lobby_says_how_a_table_differs_and_filters_by_pace():
    live = Match(person(), seats=2, turn_seconds=90, rules={"limit": 70})
    slow = Match(person(), seats=2, preset="rioplatense")
    page = visitor().get("/lobby/")
    assert listed(page) == [slow.id, live.id]
    for words in ("90 seconds a turn", "goes over 70 points", "The deck has 48 cards"):
        assert words in page.text
    assert listed(visitor().get("/lobby/?pace=live")) == [live.id]
    assert listed(visitor().get("/lobby/?pace=slow")) == [slow.id]


def test_the_lobby_tells_me_that_my_live_table_has_started():
    ana = person()
    Match(ana, person())
    live = Match(ana, person(), turn_seconds=30)
    assert listed(visitor(ana).get("/lobby/")) == [live.id]


def test_the_lobby_leaves_out_the_tables_of_someone_who_blocks_me():
    ana, luis = person(), person()
    Match(luis, seats=2)
    Block.objects.create(user=luis.user, target=ana.user)
    assert listed(visitor(ana).get("/lobby/")) == []


def test_my_games_puts_first_those_that_wait_for_me_and_of_them_the_most_urgent():
    ana, luis = person(), person()
    urgent = game_waiting_for(ana, luis, turn_seconds=7200, private=True)
    calm = game_waiting_for(ana, luis)
    theirs, unstarted, won = game_waiting_for(luis, ana), Match(ana, seats=2), Match(ana, luis)
    won.resign(luis)
    page = visitor(ana).get("/games/")
    assert listed(page) == [urgent.id, calm.id, theirs.id, unstarted.id, won.id]
    assert all(words in page.text for words in ("119 minutes", "23 hours", "You won"))
    home = visitor(ana).get("/")
    assert listed(home)[:2] == [urgent.id, calm.id]
    assert "2 games wait for you" in home.text


def test_the_most_urgent_game_is_on_the_first_page_however_many_wait():
    ana, luis = person(), person()
    urgent = game_waiting_for(ana, luis, turn_seconds=3600)
    calm = game_waiting_for(ana, luis).table
    for number in range(PAGE_SIZE):
        calm.game.pk = f"copy{number:04}"
        calm.game.save(force_insert=True)
        Seat.objects.bulk_create(
            Seat(game=calm.game, number=seat.number, user=seat.user) for seat in calm.seats
        )
    for address in ("/", "/games/"):
        assert listed(visitor(ana).get(address))[0] == urgent.id
    ids = [game["id"] for game in ana.read_all(f"games/?player={ana.username}")]
    assert (ids[0], len(ids), len(set(ids))) == (urgent.id, PAGE_SIZE + 2, PAGE_SIZE + 2)


def test_a_vacation_stops_my_clock_in_sight_of_my_opponent_until_i_come_back():
    ana, luis = person(), person()
    game_waiting_for(ana, luis)
    page = visitor(ana).post("/account/vacation/", {"days": "5"}, follow=True).text
    assert "You are on vacation until" in page
    assert "On vacation" in visitor(luis).get("/games/").text
    back = visitor(ana).post("/account/vacation/", {"stop": ""}, follow=True).text
    assert "23 hours" in back
    assert vacations.away_until(ana.user) is None


@pytest.mark.parametrize(
    ("seconds", "left"), [(12, "30 days"), (5 * 3600, "29 days and 19 hours"), (86400, "29 days")]
)
def test_the_vacation_that_is_left_is_right_to_the_hour(seconds, left, monkeypatch):
    monkeypatch.setattr(vacations, "time_left", lambda *_: timedelta(days=30, seconds=-seconds))
    assert f"Left this year: {left}." in visitor(person()).get("/account/vacation/").text


@pytest.mark.parametrize("days", ["", "0", "31", "many"])
def test_an_impossible_vacation_is_refused_on_the_form(days):
    ana = person()
    assert "errorlist" in visitor(ana).post("/account/vacation/", {"days": days}).text
    assert vacations.away_until(ana.user) is None


def test_the_account_page_links_to_vacation():
    assert 'href="/account/vacation/"' in visitor(person()).get("/account/").text


@pytest.mark.parametrize("comes_back_to", [*LISTS, "/games/{}/"])
def test_a_live_table_is_listed_only_while_somebody_waits_at_it(comes_back_to):
    live = Match(person(), seats=2, turn_seconds=60)
    others = [Match(person(), seats=2), Match(person(is_program=True), seats=2, turn_seconds=60)]
    Game.objects.update(active_at=timezone.now() - DESERTED_AFTER)
    visitor(person()).get(f"/games/{live.id}/")
    for address in ("/", "/lobby/"):
        assert set(listed(visitor().get(address))) == {match.id for match in others}

    visitor(live.players[0]).get(comes_back_to.format(live.id))
    assert live.id in listed(visitor().get("/lobby/"))
