import pytest

from tests.stack.soak import check_moves, soak
from tests.stack.soak_tournaments import check_rounds
from tests.support.stack import require_services

pytestmark = pytest.mark.service


@pytest.mark.timeout(900)
def test_a_short_soak(tmp_path):
    require_services()
    tally = soak(tmp_path, games=4, pause=1, seed=1, one_round=True)
    assert tally["games"] >= 4
    assert tally["tournaments"] >= 3
    assert tally["series"] >= 2
    assert tally["loads"] > 0
    assert tally["kills of PostgreSQL"] > 0
    assert tally["kills of Redis"] > 0
    assert tally["requests repeated"] > 0
    assert tally["sockets reopened"] > 0


def test_the_soak_notices_a_move_that_is_lost_doubled_or_changed():
    drew = {"number": 1, "type": "drew", "seat": 0, "source": "stock"}
    acknowledged = {1: (0, {"type": "draw", "source": "stock"})}
    check_moves("whole", acknowledged, [[drew]])
    for log in ([], [drew, drew | {"number": 2}], [drew | {"source": "discard"}]):
        with pytest.raises(AssertionError, match="broken"):
            check_moves("broken", acknowledged, [log])


def test_the_soak_notices_a_round_that_is_doubled_skipped_or_paired_again():
    seatings = [(1, "ab"), (1, "cd"), (1, "ef"), (1, "g"), (2, "ac"), (2, "eg"), (3, "ae")]
    tables = [
        {"round": number, "players": players, "game": players, "places": [1, 2], "result": "played"}
        for number, players in seatings
    ]
    tables[3]["result"] = "bye"
    ended = {players: (number, players) for number, players in seatings if players != "g"}
    check_rounds("knockout", tables, ended)
    *early, final = tables
    for broken in (early, [*tables, final], [*early, final | {"game": "another"}]):
        with pytest.raises(AssertionError, match=r"doubled or skipped|paired again"):
            check_rounds("knockout", broken, ended)
