from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.models import Game
from tests.games.pages.support import FORM, listed, visitor
from tests.games.social.helpers import challenge, ids, status
from tests.support.callers import ok, person
from tests.support.games import Match


def test_the_form_sent_twice_is_one_challenge(ana, inigo):
    form = FORM | {"player": "ÍÑIGO ", "company": "friends", "rated": "on", "nonce": "n"}
    first, second = (visitor(ana).post("/games/challenge/", form) for _ in "12")
    game = Game.objects.get()
    assert first.url == second.url == game.get_absolute_url()
    assert (game.private, game.rated) == (True, True)
    for address in ("/", "/games/", first.url):
        assert "Ana invites you to play" in strip_tags(visitor(inigo).get(address).text)
    assert "Waiting for Íñigo" in strip_tags(visitor(ana).get("/games/").text)


def test_a_wrong_name_keeps_the_form_and_stays_text(ana):
    page = visitor(ana).post("/games/challenge/", FORM | {"player": "<script>"}).text
    assert "No player has that name" in page
    assert 'value="&lt;script&gt;"' in page
    assert not Game.objects.exists()


def test_the_closed_table_says_who_declined(ana, inigo):
    game = challenge(ana, inigo, private=True)
    browser = visitor(inigo)
    browser.get(f"/games/{game}/decline/")
    assert status(ana, game) == "open"
    assert browser.post(f"/games/{game}/decline/").url == "/games/"
    assert browser.post(f"/games/{game}/decline/").url == f"/games/{game}/"
    assert "Íñigo said no to the game." in visitor(ana).get(f"/games/{game}/").text


def test_i_see_only_the_public_games_of_those_whom_i_follow(ana, inigo, stranger):
    ok(ana.put("players/Íñigo/follow/"), 204)
    playing, waiting = Match(inigo, stranger), Match(inigo, seats=2)
    Match(inigo, stranger, private=True)
    Match(inigo, ana)
    Match(stranger, seats=2)
    challenge(inigo, stranger)
    assert listed(visitor(ana).get("/friends/")) == [waiting.id, playing.id]
    assert ids(ana, "me/following/games/") == [waiting.id, playing.id]


def test_my_games_marks_a_chat_until_it_is_read(ana, inigo):
    path = f"{Match(ana, inigo).path}chat/"
    line = ok(inigo.post(path, {"text": "hola"}), 201)["id"]
    assert "New message" in visitor(ana).get("/games/").text
    assert "New message" not in visitor(inigo).get("/games/").text
    ok(ana.put(f"{path}seen/", {"line": line}), 204)
    assert "New message" not in visitor(ana).get("/games/").text


def test_no_list_costs_more_queries_for_more_rows(ana):
    browser, chat = visitor(ana), f"{Match(ana, person()).path}chat/"

    def grow_and_count():
        friend = person()
        ok(ana.put(f"players/{friend.username}/follow/"), 204)
        challenge(friend, ana)
        challenge(ana, friend)
        Match(friend, seats=2)
        Match(friend, person())
        ok(ana.post(chat, {"text": "hola"}), 201)
        with CaptureQueriesContext(connection) as queries:
            for path in ("challenges/", "me/following/games/", chat):
                assert browser.get(f"/api/v1/{path}").status_code == 200
            for page in ("/", "/games/", "/friends/"):
                assert browser.get(page).status_code == 200
        return len(queries)

    counts = [grow_and_count() for _ in range(3)]
    assert counts[1] == counts[2] > 0
