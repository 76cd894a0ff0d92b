import io
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.arena.match import play_game, seed_for
from games.arena.players import find_bot
from games.arena.series import Series
from games.engine.rules import TRADITIONAL, build_rules

ROOT = Path(__file__).parents[3]
OWN_BOTS = """
import os

from games.engine.moves import Discard

def first(view, events):
    return view.legal_moves[0]

def hasty(view, events):
    return Discard(0)

def silent(view, events):
    pass

def broken(view, events):
    return 1 / 0

def dying(view, events):
    os._exit(1)
"""


@pytest.fixture
def own_folder(tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(OWN_BOTS)
    (tmp_path / "half_written.py").write_text("def choose(:")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [str(ROOT), *sys.path])
    yield tmp_path
    find_bot.cache_clear()
    sys.modules.pop("own_bots", None)


def arena(line):
    out = io.StringIO()
    call_command("arena", "--processes=1", "--games=4", *line.split(), stdout=out)
    return out.getvalue()


def test_an_own_bot_in_the_current_folder_plays_on_several_processes(own_folder):
    line = "easy own_bots:first --games 6 --preset corta --processes 2 --data-dir data"
    command = [sys.executable, ROOT / "manage.py", "arena", *line.split()]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "easy won 100.0% of 6 games against own_bots:first (95% interval " in done.stdout
    assert "6/6" in done.stderr


def test_the_result_depends_on_the_seed_and_not_on_the_processes():
    def results(seed, processes):
        series = Series("easy", "shedder", 3, build_rules("corta", {"limit": 30}), seed)
        return [(tally.shares, tally.hands) for tally in series.play(4, processes)]

    assert results(1, 1) == results(1, 2) != results(2, 1)


@pytest.mark.parametrize(
    ("seats", "games", "rate"), [(2, 6, "50.0"), (3, 6, "33.3"), (4, 8, "25.0"), (8, 8, "12.5")]
)
def test_a_bot_against_itself_wins_exactly_its_share(seats, games, rate):
    report = arena(f"EASY easy --seats {seats} --games 5 --rule hands=1 --rule wild=Jokers")
    assert f"won {rate}% of {games} games" in report
    assert "1.0 hands a game" in report


def test_a_bot_gets_the_current_hand_and_no_card_of_another_seat():
    hands = set()
    for view, events, *_ in play_game(["easy", "easy"], TRADITIONAL, seed_for(0, 0, 2)):
        assert [e["hand_number"] for e in events if e["type"] == "dealt"] == [view.hand_number]
        assert not {"hands", "stock_order"} & set(events[0])
        for event in events:
            if event["type"] == "drew" and event["source"] == "stock":
                assert ("card" in event) == (event["seat"] == view.seat)
        hands.add(view.hand_number)
    assert len(hands) > 1


@pytest.mark.parametrize("path", ["own_bots:first", "own_bots.first", "./own_bots.py:first"])
def test_ways_to_name_an_own_bot(own_folder, path):
    assert find_bot(path).__name__ == "first"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("easy master", "no bot called 'master'. Choose from easy, medium, hard, expert"),
        ("easy own_bots.py", "give your own as module:function"),
        ("easy nowhere:choose", "No module named 'nowhere'"),
        ("easy half_written:choose", "SyntaxError"),
        ("easy own_bots:absent", "own_bots.py has no function called 'absent'"),
        ("easy own_bots:hasty", "own_bots:hasty made an illegal move in hand 1"),
        ("easy own_bots:hasty", "discard 1o. It must return one of view.legal_moves: draw stock"),
        ("easy own_bots:silent", ": None. It must return"),
        ("easy own_bots:broken", "ZeroDivisionError"),
        ("easy own_bots:broken --processes 2", "ZeroDivisionError"),
        ("easy own_bots:dying --processes 2", "A process died"),
        ("easy easy --rule limit=7", "The rule limit can be 20 to 500."),
        ("easy easy --rule chinchon", "The rule chinchon can be win or -100 to -10."),
        ("easy easy --rule limite=70", "There is no rule 'limite'"),
        ("easy easy --games 0", "'0' is not a whole number of 1 or more"),
    ],
)
def test_errors_name_their_cause(own_folder, line, message):
    with pytest.raises(CommandError, match=re.escape(message)):
        arena(line)
