"""Runs the docs' samples. Those of the API, apps, clients and webhooks have tests of their own."""

import io
import re
import shlex
import subprocess
import sys

import pytest
from django.core.management import call_command, get_commands, load_command_class

from tests.support.callers import ok, sign_up
from tests.support.games import Match
from tests.support.server import ROOT, clean_environment

OPERATORS_COMMANDS = [
    command
    for page in sorted((ROOT / "docs/operator").glob("*.md"))
    for block in re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    for command in re.findall(r"(?:^| )chinchon (\w.*)", block, re.MULTILINE)
]


def sample(page, language):
    text = (ROOT / "docs/programmer" / page).read_text("utf-8")
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]


def arena(command):
    """Plays only one deal, whatever the command asks for."""
    out = io.StringIO()
    call_command(*shlex.split(command)[1:], "--games=1", "--processes=1", stdout=out)
    return out.getvalue()


def test_the_engines_sample_plays_a_whole_game():
    names = {}
    exec(sample("engine.md", "python"), names)
    assert names["state"].status == "finished"


def test_the_arenas_command_plays():
    assert "medium" in arena(sample("bots.md", "sh"))


def test_the_sample_bot_plays_in_the_arena(tmp_path, monkeypatch):
    (tmp_path / "mybot.py").write_text(sample("bots.md", "python"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    assert "mybot.py:choose" in arena("chinchon arena mybot.py:choose easy")
    del sys.modules["mybot"]


def test_a_game_is_checked_as_the_page_on_records_shows(server, tmp_path):
    player = sign_up(server)
    match = Match(player, bots=["easy"])
    noted = ok(player.get(match.path))["seed_hash"]
    match.resign(player)
    commands = sample("record.md", "console")
    for shown, real in {
        "$ ": "",
        "http://127.0.0.1:8000": server.url,
        "/ID/": f"/{match.id}/",
        "HASH": noted,
        "chinchon ": f"'{sys.executable}' '{ROOT}/manage.py' ",
    }.items():
        commands = commands.replace(shown, real)
    environment = clean_environment(no_proxy="127.0.0.1")
    said = subprocess.check_output(["sh", "-ec", commands], cwd=tmp_path, env=environment)
    assert said.startswith(b"Verified")


@pytest.mark.parametrize("command", OPERATORS_COMMANDS)
def test_an_operators_command_takes_the_arguments_shown(command):
    name, *arguments = shlex.split(command, comments=True)
    parser = load_command_class(get_commands()[name], name).create_parser("chinchon", name)
    parser.add_argument("--data-dir")  # chinchon_site.cli reads it, for every command.
    _options, unknown = parser.parse_known_args(arguments)
    assert unknown == []
