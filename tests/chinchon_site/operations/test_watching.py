"""Probes, metrics, the log and stopping."""

import logging
import resource
import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.urls import resolve
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed

from chinchon_site.operations import probes
from chinchon_site.operations.logs import WithoutSecrets
from games.clocks.jobs import sweep_deadlines
from tests.chinchon_site.server.wire import head, open_link, read_answer
from tests.support.callers import ok, sign_up
from tests.support.games import Match
from tests.support.server import Server, listens, wait_for
from tests.support.stack import descendants, hear_up_to, is_alive, probe


@pytest.mark.django_db(transaction=True)
def test_a_site_is_ready_only_once_its_sweep_has_run(client):
    assert ok(client.get("/healthz")) == {"status": "ok"}
    checks = ok(client.get("/readyz"), 503)["checks"]
    assert checks == {"database": "ok", "disk": "ok", "sweep": "failing"}
    sweep_deadlines.run_safely()
    assert ok(client.get("/readyz", headers={"Host": "10.0.0.7:8000"}))["status"] == "ok"


def test_both_probes_fail_when_the_disk_has_no_room(client, monkeypatch):
    monkeypatch.setattr(probes, "LEAST_FREE_BYTES", shutil.disk_usage(settings.DATA_DIR).total + 1)
    assert ok(client.get("/healthz"), 503) == {"status": "disk full"}
    assert ok(client.get("/readyz"), 503)["checks"]["disk"] == "failing"


@contextmanager
def locked_from_outside(server):
    with closing(sqlite3.connect(server.data_dir / "chinchon.sqlite3", timeout=30)) as outsider:
        outsider.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def unable_to_write(server):
    if sys.platform != "linux":
        pytest.skip("Limiting another process's files needs Linux")
    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)


@pytest.mark.service
def test_both_probes_fail_for_as_long_as_no_move_can_be_stored(tmp_path):
    def statuses():
        return {probe(server, path).status_code for path in ("healthz", "readyz")}

    with Server(tmp_path) as server, ThreadPoolExecutor(2 * settings.HTTP_THREADS) as callers:
        player = sign_up(server)
        with locked_from_outside(server):
            # These take every thread that they can, and are still waiting when the probes answer.
            waiting = [
                callers.submit(player.post, "games/", {"seats": 2})
                for _ in range(2 * settings.HTTP_THREADS)
            ]
            wait_for(lambda: statuses() == {503})
            assert not all(call.done() for call in waiting)
        wait(waiting)
        wait_for(lambda: statuses() == {200})
        with unable_to_write(server):
            wait_for(lambda: statuses() == {503})
        wait_for(lambda: statuses() == {200})


def test_metrics_are_off_without_a_token(client):
    assert not settings.METRICS_TOKEN
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


@pytest.mark.service
def test_metrics_and_then_a_clean_stop_with_a_socket_open_and_a_bot_thinking(tmp_path):
    with Server(tmp_path, CHINCHON_METRICS_TOKEN="hush") as server:
        match = Match(sign_up(server), bots=["medium"])
        version = match.play_until(lambda view: view["version"] > 6 and view["turn"] == 0)[
            "version"
        ]
        with server.socket(f"games/{match.id}/") as socket:
            hear_up_to(socket, version)
            assert probe(server, "metrics").status_code == 401
            assert probe(server, "metrics", Authorization="Bearer no").status_code == 401
            text = probe(server, "metrics", Authorization="Bearer hush").text
            samples = {
                (sample.name, *sorted(sample.labels.values())): sample.value
                for family in text_string_to_metric_families(text)
                for sample in family.samples
            }
            assert samples["chinchon_sockets",] == 1
            assert samples["chinchon_games", "playing"] == 1
            assert samples["chinchon_request_seconds_count", "/api/v1/games/", "201", "POST"] == 1
            assert samples["chinchon_overdue_seconds", "deadline"] == 0
            assert ("chinchon_job_age_seconds", "sweep_deadlines") in samples
            assert match.id not in text
            bearer = {"Authorization": "Bearer hush"}
            wait_for(lambda: "\nchinchon_backup_age" in probe(server, "metrics", **bearer).text)
            assert not (server.data_dir / "backups").exists()

            family = descendants(server.process.pid)
            assert family
            match.play_turn()
            server.stop()
            with pytest.raises(ConnectionClosed) as closing:
                hear_up_to(socket, -1)
    assert closing.value.rcvd.code == 1012  # "Service restart"
    assert server.process.returncode == 0
    assert server.log.read_text().endswith("mail.\nStopped.\n")
    wait_for(lambda: not any(map(is_alive, family)), seconds=5)


@pytest.mark.service
def test_a_request_under_way_at_sigterm_is_answered(tmp_path):
    body = b'{"seats": 2}'
    with Server(tmp_path) as server:
        token = f"Authorization: Bearer {sign_up(server).token}".encode()
        length, waits = b"Content-Length: %d" % len(body), b"Expect: 100-continue"
        with open_link(server, head(b"POST /api/v1/games/", token, length, waits)) as link:
            assert link.recv(100).startswith(b"HTTP/1.1 100")
            server.process.terminate()
            wait_for(lambda: not listens(server.port))
            link.sendall(body)
            assert ok(read_answer(link), 201)["status"] == "open"
        assert server.process.wait(30) == 0


def logged(message, **extra):
    try:
        raise RuntimeError(message)
    except RuntimeError:
        record = logging.makeLogRecord({"msg": message, "exc_info": sys.exc_info(), **extra})
    return WithoutSecrets().format(record)


@pytest.mark.parametrize(
    ("message", "secret"),
    [
        ("cannot reach redis://:hush@127.0.0.1/0", "hush"),
        ("cannot reach postgres://ana:hush@127.0.0.1/db", "hush"),
        ("cannot use Authorization: Bearer hush", "hush"),
        (f"cannot find 'chn_{'hush' * 10}-_a'", "hush"),
        (f"cannot sign with whsec_{'hush' * 7}+/a=", "hush"),
        ("cannot show /games/k3J9xQ2m/?invite=hush&after=3", "hush"),
        ('cannot insert\nDETAIL:  Failing row contains (k3J9xQ2m, {"hand": ["12b"]}).', "12b"),
        (f"cannot shuffle with {'9f' * 32}", "9f9f"),
    ],
)
def test_the_log_hides_secrets_in_messages_and_tracebacks(message, secret):
    text = logged(message)
    assert secret not in text
    assert text.count(message[:10]) >= 2


def test_the_log_hides_a_key_in_a_failed_request_s_path():
    path = "/unsubscribe/MQ:1abcde:signature/"
    text = logged(f"Failed: {path}", request=SimpleNamespace(resolver_match=resolve(path)))
    assert "signature" not in text
    assert "/unsubscribe/<token>/" in text
