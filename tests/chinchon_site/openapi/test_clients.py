"""The commands of the pages on typed clients and research, against a real server."""

import importlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.callers import ok, sign_up
from tests.support.games import Match
from tests.support.server import ROOT, clean_environment

EXAMPLES = ROOT / "examples/clients"
MOST_MODELS = 320

pytestmark = pytest.mark.sqlite


def blocks(page, language):
    text = (ROOT / "docs/programmer" / page).read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.fixture
def player(server):
    return sign_up(server)


@pytest.fixture
def shell(server, player, tmp_path):
    """Runs commands beside a copy of the examples. Any warning fails."""
    left_out = shutil.ignore_patterns("node_modules", "chinchon*", "play.js")
    shutil.copytree(EXAMPLES, tmp_path, ignore=left_out, dirs_exist_ok=True)
    environment = clean_environment(
        CHINCHON_URL=server.url,
        CHINCHON_TOKEN=player.token,
        no_proxy="127.0.0.1",
        npm_config_offline="true",
        npm_config_update_notifier="false",
    )
    environment["PATH"] = f"{Path(sys.executable).parent}:{environment['PATH']}"

    def run(commands):
        options = {"cwd": tmp_path, "env": environment, "capture_output": True, "text": True}
        done = subprocess.run(["sh", "-ec", commands], **options)
        assert (done.returncode, done.stderr) == (0, ""), done.stdout
        assert not re.search("warning|⚠", done.stdout, re.IGNORECASE), done.stdout
        return done.stdout

    return run


def check_the_game(said, player):
    game_id, totals = re.search(r"Game (\w+): totals (.+)", said).groups()
    view = ok(player.get(f"games/{game_id}/"))
    assert view["status"] == "finished"
    assert totals.split() == [str(each["total"]) for each in view["players"]]


def test_the_python_client_is_small_checks_and_plays(shell, player, tmp_path, monkeypatch):
    ok(player.get("schema/"))  # The first call builds it, and the generator waits only 5 seconds.
    check_the_game(shell(blocks("clients.md", "sh")[0]), player)
    shell("mypy --strict --follow-imports=silent play.py")
    monkeypatch.syspath_prepend(tmp_path)
    models = importlib.import_module("chinchon_client.models")
    assert len(models.__all__) <= MOST_MODELS
    clumsy = r"Type\d|Item$|Body$|Serializer|Patched"
    assert [name for name in models.__all__ if re.search(clumsy, name)] == []

    rules = {"chinchon": -50, "hands": None, "deck": 48}
    view = Match(player, bots=["easy"], rules=rules).view()
    view["players"][1]["bot"] = "a level of a later release"
    read = models.GameView.from_dict(view).to_dict()
    assert (read["rules"], read["players"]) == (view["rules"], view["players"])


@pytest.mark.skipif(not shutil.which("npm"), reason="It needs Node 20 or later, with npm")
def test_the_typescript_client_checks_and_plays(shell, player, tmp_path):
    subprocess.run([ROOT / "scripts/node-modules", EXAMPLES], check=True)
    (tmp_path / "node_modules").symlink_to(EXAMPLES / "node_modules")
    with (tmp_path / "play.ts").open("a") as program:
        program.write("""
            const least: Schemas["NewGameRequest"] = { seats: 2 };
            // @ts-expect-error: there is no such rule.
            const typo: Schemas["NewGameRequest"] = { seats: 2, rules: { limite: 70 } };
            // @ts-expect-error: there is no such level.
            const level: Schemas["NewGameRequest"] = { seats: 2, bots: ["easier"] };
        """)
    check_the_game(shell(blocks("clients.md", "sh")[1]), player)


def test_the_research_page_fetches_and_verifies_records(shell, player):
    for _ in range(2):
        Match(player, bots=["easy"]).resign(player)
    (commands,) = blocks("research.md", "sh")
    chinchon = f"python3 '{ROOT}/manage.py' "
    said = shell(commands.replace("mybot", player.username).replace("chinchon ", chinchon))
    assert said.startswith("Verified 2 games")


def test_the_research_page_plays_an_episode(capsys):
    (program,) = blocks("research.md", "python")
    exec(program, {})
    assert sorted(re.findall(r"(player_\d) came [123] ", capsys.readouterr().out)) == [
        "player_0",
        "player_1",
    ]
