"""The guide's commands and the example bots, against a real server."""

import re
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from chinchon_site.core.error_codes import CODES
from chinchon_site.operations.local_services import free_port
from tests.support.callers import Caller, ok, sign_up
from tests.support.games import Match
from tests.support.receivers import Receiver
from tests.support.server import LOOPBACK, ROOT, clean_environment, wait_for

pytestmark = [pytest.mark.service, pytest.mark.sqlite]

GUIDE = (ROOT / "docs/programmer/api.md").read_text("utf-8")


def game_over(game_id):
    return f"Game {game_id}: (won|lost)"


@contextmanager
def running(command, server, log, **environment):
    environment = clean_environment(CHINCHON_URL=server.url, no_proxy="127.0.0.1", **environment)
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=ROOT, env=environment, stdout=output, stderr=output)

    def says(pattern):
        assert process.poll() is None, log.read_text()
        return re.search(pattern, log.read_text())

    try:
        yield lambda pattern: wait_for(lambda: says(pattern), seconds=120)
    finally:
        process.terminate()
        process.wait()


def test_the_guide_leads_from_curl_to_a_finished_game(server, tmp_path):
    commands = "".join(re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL))
    # With `exec`, ending the shell ends the bot.
    # -S leaves it only the standard library.
    commands = commands.replace("python3 examples/", f"exec '{sys.executable}' -S examples/")
    with running(["sh", "-ec", commands], server, tmp_path / "log") as until_it_says:
        until_it_says('"legal_moves"')
        until_it_says('"code": "wrong_phase"')
        game_id = until_it_says(r'"id": ?"(\w+)"')[1]
        until_it_says(game_over(game_id))
        visitor = Caller(server=server)
        wait_for(lambda: "mybot" in [row["username"] for row in visitor.read_all("programs/")])
    assert ok(visitor.get(f"games/{game_id}/"))["status"] == "finished"
    assert ok(visitor.get("players/mybot/"))["is_program"]


def test_the_guide_shows_why_an_account_was_refused(server):
    taken = sign_up(server).username
    commands = re.search(r"```sh\n(.*?)```", GUIDE, re.DOTALL)[1].replace("mybot", taken)
    environment = clean_environment(CHINCHON_URL=server.url, no_proxy="127.0.0.1")
    done = subprocess.run(["sh", "-c", commands], env=environment, capture_output=True, text=True)
    assert done.stderr.startswith("username: ")


def test_a_bot_asks_again_when_an_answer_is_cut_short():
    class Dying(Receiver):
        def answer(self, handler):
            whole = len(self.requests) > 1
            handler.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 2\r\n\r\n{" + b"}" * whole)

    with Dying() as site:
        environment = clean_environment(
            CHINCHON_URL=site.origin, CHINCHON_TOKEN="x", no_proxy="127.0.0.1"
        )
        command = [sys.executable, "-c", "import player; player.call('POST', 'games/', {})"]
        subprocess.run(command, cwd=ROOT / "examples", env=environment, check=True, timeout=60)
    first, second = (request.headers["idempotency-key"] for request in site.requests)
    assert first == second


def challenge(player, rival, hands=1):
    body = {"username": rival.username, "rules": {"hands": hands}}
    return Match.resume(ok(player.post("challenges/", body), 201)["id"], player, rival)


def test_the_bot_accepts_challenges_and_plays_contests(server, tmp_path):
    ana, bot = sign_up(server), sign_up(server, is_program=True)
    duel = ok(ana.post("contests/", {"rules": {"hands": 1}}), 201)
    link = f"{server.url}/contests/{duel['id']}/?invite={duel['invite']}"
    command = [sys.executable, "examples/bot.py", link, f"{server.url}/contests/gone/"]
    earlier, own = challenge(ana, bot), challenge(bot, sign_up(server))

    def accepted(match):
        return wait_for(lambda: match.view()["status"] == "playing")

    with running(command, server, tmp_path / "log", CHINCHON_TOKEN=bot.token) as until_it_says:
        until_it_says("No seat from contests/gone/play/: 404")
        until_it_says("Waiting")
        accepted(earlier)
        assert ok(bot.get("contests/daily/"))["game"]
        until_it_says(rf"A contest by {ana.username}: margin -?\d+")

        later = challenge(ana, bot)
        accepted(later)
        later.resign(ana)
        accepted(Match.resume(ok(ana.post(f"{later.path}rematch/"))["id"], ana))

        club = ok(ana.post("clubs/", {"name": "La peña"}), 201)
        ok(bot.post(f"clubs/{club['id']}/join/", {"invite": club["invite"]}))
        contest = ok(ana.post("contests/", {"club": club["id"], "rules": {"hands": 1}}), 201)
        wait_for(lambda: ok(bot.get(f"contests/{contest['id']}/"))["game"])
    assert own.view()["status"] == "open"
    assert (tmp_path / "log").read_text().count("No seat") == 1


def test_the_two_example_bots_play_each_other_through_a_restart(hook_server, tmp_path):
    by_socket, by_hook, port = sign_up(hook_server), sign_up(hook_server), free_port()

    def bot(player, script, *arguments):
        command = [sys.executable, f"examples/{script}.py", *arguments]
        return running(command, hook_server, tmp_path / script, CHINCHON_TOKEN=player.token)

    with (
        bot(by_socket, "socket_bot") as socket_says,
        bot(by_hook, "webhook_bot", "--port", str(port)) as hook_says,
    ):
        socket_says("Waiting")
        hook_says("Waiting")
        forged = httpx.post(f"http://127.0.0.1:{port}/", json={"data": {}}, **LOOPBACK)
        assert forged.status_code == 401
        hook_server.stop()
        hook_server.start()
        match = challenge(by_socket, by_hook, hands=2)
        endings = [socket_says(game_over(match.id)), hook_says(game_over(match.id))]
    view = match.view()
    assert view["status"] == "finished"
    assert [ending[1] == "won" for ending in endings] == [
        seat in view["winners"] for seat in (0, 1)
    ]


@pytest.mark.parametrize("script", ["bot", "socket_bot", "webhook_bot"])
def test_a_bot_with_a_wrong_token_says_so_and_stops(server, script):
    environment = clean_environment(
        CHINCHON_URL=server.url, CHINCHON_TOKEN="x", no_proxy="127.0.0.1"
    )
    command = [sys.executable, ROOT / f"examples/{script}.py"]
    command += ["--port", "0"] * (script == "webhook_bot")
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "wrong or has been revoked" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_guide_lists_every_code():
    rows = re.findall(r"^\| (\d{3}) \| (`.+`) \|$", GUIDE, re.MULTILINE)
    listed = [(status, code.strip("`")) for status, codes in rows for code in codes.split(", ")]
    assert listed == [(str(entry.status), code) for code, entry in CODES.items()]
