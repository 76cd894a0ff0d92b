import pytest

from games.history.verifier.reading import parse, read_record
from games.history.verifier.verify import differences
from tests.support.callers import sign_up
from tests.support.games import Match
from tests.support.stack import Stack, hear_up_to, require_services

pytestmark = [pytest.mark.service, pytest.mark.smoke]


def test_two_people_on_two_web_processes_and_a_bot_on_a_worker_play_a_game(tmp_path):
    require_services()
    with Stack(tmp_path) as stack:
        ana, luis = (sign_up(web) for web in stack.webs)
        match = Match(ana, luis, bots=["medium"], rules={"hands": 1})
        with stack.webs[1].socket(match.path, luis.token) as socket:
            view = match.play_to_the_end()
            assert hear_up_to(socket, view["version"]) == [*range(1, view["version"] + 1)]
        assert view["status"] == "finished"
        assert differences(read_record(parse(ana.get(f"{match.path}record/").content))) == []
    assert "Traceback" not in stack.logs()
