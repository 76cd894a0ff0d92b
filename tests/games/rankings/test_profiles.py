import pytest

from tests.games.rankings.helpers import close_a_hand, profile, rated_game
from tests.support.callers import Caller, ok, person, refusal
from tests.support.games import Match

pytestmark = pytest.mark.django_db


def test_the_figures_come_from_the_games_played():
    ana, luis = person(), person()
    match = Match(ana, luis, rules={"limit": 500})
    close_a_hand(match, closer=ana)
    close_a_hand(match, "1c 2c 3c 12o 12e 12b 3o 7b", closer=ana)
    close_a_hand(match, "1c 2c 3c 4c 5c 6c 7c 12b", closer=ana)
    for _ in range(3):
        Match(ana, luis).resign(ana)

    assert profile(ana)["statistics"] == {
        "contests": 0,
        "games": 4,
        "wins": 1,
        "hands": 2,
        "closes": 3,
        "clean_closes": 1,
        "chinchones": 1,
        "points_per_hand": (-10 + 3) / 2,
        "completion": 0.25,
    }
    assert profile(ana, viewer=luis)["head_to_head"] == {"you": 3, "them": 1, "level": 0}
    assert profile(ana, viewer=person())["head_to_head"] == {"you": 0, "them": 0, "level": 0}
    assert profile(ana)["head_to_head"] is None


def test_a_private_game_is_in_no_strangers_figures_or_chart(client):
    ana, luis = person(), person()
    public, private = rated_game(ana, luis), rated_game(ana, luis, private=True)

    for viewer, games in [(None, [public]), (person(), [public]), (luis, [public, private])]:
        seen = profile(ana, viewer)
        assert [point["game"] for point in seen["rating_history"]] == [game.id for game in games]
        assert seen["statistics"]["games"] == len(games)
    assert private.id not in client.get(f"/players/{ana.username}/").text
    assert refusal(Caller().get(f"{private.path}ratings/")) == (404, "not_found")


def test_a_name_is_found_in_any_case_and_a_newcomer_has_a_page(client):
    person("Íñigo")

    assert ok(Caller().get("players/íÑIGO/"))["username"] == "Íñigo"
    assert "Íñigo" in client.get("/players/íñigo/").text
    assert refusal(Caller().get("players/nadie/")) == (404, "not_found")
    assert refusal(Caller().get("players/a%00b/")) == (404, "not_found")
