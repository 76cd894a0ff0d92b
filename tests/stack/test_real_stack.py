"""Two web processes and two workers on PostgreSQL, Redis and Celery.

One file, because the tests share one stack and take turns at breaking it.
"""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest
import redis
from websockets.exceptions import InvalidStatus

from accounts.auth.rates import SIGN_IN_AS_ONE_NAME
from tests.support.callers import PASSWORD, Caller, ok, refusal, sign_up, unique_name
from tests.support.games import DRAW, Match
from tests.support.server import at_once, wait_for
from tests.support.smtp import SmtpServer
from tests.support.stack import Stack, hear, hear_up_to, probe, require_services, through

pytestmark = [pytest.mark.timeout(600), pytest.mark.service]


@pytest.fixture(scope="module")
def smtp():
    with SmtpServer() as running:
        yield running


@pytest.fixture(scope="module")
def shared_stack(tmp_path_factory, smtp):
    require_services()
    settings = {
        "EMAIL_URL": smtp.url,
        "CHINCHON_THROTTLE": "on",
        "CHINCHON_MAIL_DELAY": "3600",  # Only reminders are mailed at once.
        "CHINCHON_DELIVERY_LEASE": "4",
    }
    with Stack(tmp_path_factory.mktemp("stack"), **settings) as running:
        yield running


@pytest.fixture
def stack(shared_stack, smtp):
    shared_stack.mend()
    yield shared_stack
    smtp.gate.set()


@pytest.fixture
def broker(stack):
    with redis.Redis.from_url(stack.redis.url, decode_responses=True) as client:
        yield client


def new_match(stack, **terms):
    return Match(sign_up(stack.webs[0]), sign_up(stack.webs[0]), **terms)


def match_with_mail(stack):
    players = [sign_up(stack.webs[0]) for _ in range(2)]
    for player in players:
        player.address = f"{player.username}@example.test"
        stack.sql(
            'INSERT INTO account_emailaddress (email, verified, "primary", user_id) '
            "SELECT %s, true, true, id FROM accounts_user WHERE username = %s",
            player.address,
            player.username,
        )
        ok(player.patch("notifications/settings/", {"quiet_from": None, "quiet_until": None}))
    return Match(*players)


def make_due(stack, match, column):
    stack.sql(f"UPDATE games_game SET {column} = now() WHERE id = %s", match.id)


def types_after(match, version):
    return [event["type"] for event in match.events(after=version)]


def let_jobs_run_twice(stack, broker):
    for job in ["sweep_deadlines", "deliver_notifications"] * 2:
        key = f":1:job:{job}"
        broker.delete(key)
        wait_for(lambda key=key: broker.exists(key))


@contextmanager
def frozen(*children):
    for child in children:
        child.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        for child in children:
            child.process.send_signal(signal.SIGCONT)


def test_a_move_through_one_process_reaches_a_socket_on_the_other(stack):
    match = new_match(stack)
    version = match.view()["version"]
    with stack.webs[1].socket(f"games/{match.id}/", match.players[1].token) as socket:
        assert hear_up_to(socket, version) == list(range(1, version + 1))
        for number in range(version + 1, version + 5):
            match.play_move()
            assert hear_up_to(socket, number) == [number]


def test_views_and_presence_cross_processes(stack):
    match = new_match(stack)
    path = f"{match.path}?view=1&presence=1"
    with (
        stack.webs[0].socket(path, match.players[0].token),
        stack.webs[1].socket(path) as spectator,
    ):
        hear(spectator, lambda message: message.get("seats") == [0])
        version = match.play_move()["version"]
        hear(spectator, lambda message: message.get("view", {}).get("version") == version)


def test_a_hint_crosses_processes(stack):
    host = sign_up(stack.webs[0])
    with stack.webs[1].socket("lobby/") as socket:
        socket.recv(20)
        table = ok(host.post("games/", {"seats": 2}), 201)
        assert hear(socket, lambda message: table["id"] in message["open"])


def test_a_bot_thinks_on_a_worker_and_a_socket_hears_it(stack):
    match = Match(sign_up(stack.webs[0]), bots=["medium"])
    wait_for(lambda: match.view()["turn"] == 0)
    version = match.view()["version"]
    with stack.webs[1].socket(f"games/{match.id}/?after={version}") as socket:
        match.play_turn()
        hear(socket, lambda event: event["type"] == "drew" and event["seat"] == 1, seconds=20)


def test_processes_with_different_data_folders_share_their_keys(stack):
    player = sign_up(stack.webs[0])
    first, second = (ok(through(web, player).get("push/key/")) for web in stack.webs)
    assert first["public_key"] == second["public_key"]
    for _ in range(51):
        ok(player.post("games/", {"seats": 2, "bots": ["easy"]}), 201)
    signed = ok(player.get(f"games/?player={player.username}"))["next"]
    assert ok(through(stack.webs[1], player).get(f"games/?{signed.split('?')[1]}"))["results"]


def test_a_rate_limit_is_exact_across_processes(stack):
    guess = {"username": unique_name(), "password": "not the password"}
    callers = [Caller(server=web) for web in stack.webs * (SIGN_IN_AS_ONE_NAME.count - 5)]
    answers = at_once(lambda caller: caller.post("tokens/", guess).status_code, callers)
    assert sorted(answers) == [401] * SIGN_IN_AS_ONE_NAME.count + [429] * (len(callers) - 20)


def test_eight_draws_through_two_processes_make_one_move(stack):
    match = new_match(stack)
    callers = [through(web, match.on_turn) for web in stack.webs * 4]
    answers = at_once(lambda caller: match.move(caller, DRAW).status_code, callers)
    assert sorted(answers) == [201] + [409] * 7


def test_a_reminder_is_mailed_once_however_often_the_jobs_run(stack, smtp, broker):
    match = match_with_mail(stack)
    player = match.on_turn
    make_due(stack, match, "remind_at")
    wait_for(lambda: smtp.notices_to(player.address))
    let_jobs_run_twice(stack, broker)
    [mail] = smtp.notices_to(player.address)
    assert any(f"{web.url}/games/{match.id}/" in mail.text for web in stack.webs)
    assert [note["type"] for note in player.read_all("notifications/")].count("reminder") == 1


def test_a_reminder_is_not_mailed_once_the_player_has_moved(stack, smtp, broker):
    match = match_with_mail(stack)
    player = match.on_turn
    notice = "(SELECT id FROM notifications_notification WHERE game = %s AND type = 'reminder')"
    delivery = f"SELECT state, status FROM notifications_delivery WHERE notification_id = {notice}"
    smtp.refusal = "451 Try again later"  # Keeps the reminder waiting while the player moves.
    try:
        make_due(stack, match, "remind_at")
        wait_for(lambda: stack.sql(delivery, match.id) == [("waiting", 451)])
        match.play_turn()
    finally:
        smtp.refusal = None
    wait_for(lambda: stack.sql(delivery, match.id) == [("dropped", 451)], seconds=60)
    let_jobs_run_twice(stack, broker)
    assert smtp.notices_to(player.address) == []


def test_a_late_draw_does_not_renew_the_deadline_and_autoplay_only_discards(stack):
    match = new_match(stack)
    with frozen(*stack.workers):  # So that the draw comes first, however slow the machine.
        last_second = "UPDATE games_game SET deadline = now() + interval '1 s' WHERE id = %s"
        stack.sql(last_second, match.id)
        before = match.view()
        drawn = ok(match.move(match.on_turn, DRAW), 201)
    assert drawn["deadline"] == before["deadline"]
    wait_for(lambda: match.view()["turn"] != before["turn"])
    assert types_after(match, drawn["version"])[:2] == ["timed_out", "discarded"]


@pytest.mark.parametrize("move_first", [True, False])
def test_a_move_and_its_timeout_at_the_same_instant_apply_one_of_the_two(stack, move_first):
    """Both are made to wait for the game's lock, in either order, and are let go together."""

    def waiting():
        return len(stack.sql("SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"))

    match = new_match(stack)
    player, drawn = match.on_turn, match.play_move()
    discard = drawn["legal_moves"][0] | {"version": drawn["version"]}
    with ThreadPoolExecutor() as threads, psycopg.connect(stack.database_url) as holder:
        with frozen(*stack.workers):
            make_due(stack, match, "deadline")
            holder.execute("SELECT 1 FROM games_game WHERE id = %s FOR UPDATE", [match.id])
            if move_first:
                answer = threads.submit(match.move, player, discard)
                wait_for(lambda: waiting() >= 1)
        wait_for(lambda: waiting() >= 1 + move_first)
        if not move_first:
            sweeps = waiting()
            answer = threads.submit(match.move, player, discard)
            wait_for(lambda: waiting() > sweeps)
    if move_first:
        ok(answer.result(), 201)
    else:
        assert refusal(answer.result()) == (409, "stale_version")
    wait_for(lambda: waiting() == 0)
    timeout = [] if move_first else ["timed_out"]
    assert types_after(match, drawn["version"]) == [*timeout, "discarded"]


def test_a_stuck_delivery_delays_no_timeout_even_with_one_worker(stack, smtp):
    mailed, timed = match_with_mail(stack), new_match(stack)
    version, held, address = timed.view()["version"], smtp.held, mailed.on_turn.address
    stack.workers[1].stop()
    assert stack.workers[1].process.returncode == 0
    smtp.gate.clear()
    make_due(stack, mailed, "remind_at")
    wait_for(lambda: smtp.held > held)
    make_due(stack, timed, "deadline")
    wait_for(lambda: "timed_out" in types_after(timed, version))
    states = stack.sql("SELECT state FROM notifications_delivery WHERE attempts = 1")
    assert ("sending",) in states
    smtp.gate.set()
    wait_for(lambda: smtp.notices_to(address))


def test_workers_killed_during_a_delivery_lose_nothing_and_ticks_do_not_pile_up(
    stack, smtp, broker
):
    match = match_with_mail(stack)
    address, held = match.on_turn.address, smtp.held
    smtp.gate.clear()
    make_due(stack, match, "remind_at")
    wait_for(lambda: smtp.held > held)
    for worker in stack.workers:
        worker.kill()
    time.sleep(3)  # Six ticks of the sweep.
    assert broker.llen("chinchon.clock.sweep_deadlines") == 1
    smtp.gate.set()
    assert smtp.notices_to(address) == []
    stack.mend()
    wait_for(lambda: smtp.notices_to(address))
    let_jobs_run_twice(stack, broker)
    assert len(smtp.notices_to(address)) == 1


def test_without_redis_moves_succeed_and_with_it_back_everything_catches_up(stack):
    match, overdue = new_match(stack), new_match(stack)
    version, overdue_version = match.view()["version"], overdue.view()["version"]
    path = f"games/{match.id}/?after={version}"
    with stack.webs[1].socket(path) as socket, stack.webs[1].socket("lobby/") as lobby:
        stack.redis.kill()
        make_due(stack, overdue, "deadline")
        match.play_turn()
        table = ok(match.players[0].post("games/", {"seats": 2}), 201)
        credentials = {"username": match.players[0].username, "password": PASSWORD}
        ok(Caller(server=stack.webs[1]).post("tokens/", credentials), 201)
        assert probe(stack.webs[0], "healthz").status_code == 200
        assert ok(probe(stack.webs[0], "readyz"), 503)["checks"]["redis"] == "failing"
        assert hear_up_to(socket, version + 2) == [version + 1, version + 2]
        with stack.webs[1].socket(path) as newcomer:
            assert hear_up_to(newcomer, version + 2) == [version + 1, version + 2]
        match.play_move()
        stack.redis.start()
        assert hear_up_to(socket, version + 3) == [version + 3]
        hear(lobby, lambda message: table["id"] in message["open"])
    wait_for(lambda: "timed_out" in types_after(overdue, overdue_version))


def test_a_redis_that_hangs_holds_up_no_move(stack):
    match = new_match(stack)
    version = match.view()["version"]
    with stack.webs[1].socket(f"games/{match.id}/?after={version}") as socket:
        with frozen(stack.redis):
            sign_up(stack.webs[1])
            match.play_turn()
            assert hear_up_to(socket, version + 2) == [version + 1, version + 2]
        make_due(stack, match, "deadline")
        hear(socket, lambda event: event["type"] == "timed_out")


def test_everything_recovers_when_postgresql_restarts(stack):
    match = new_match(stack)
    version = match.play_move()["version"]
    processes = [child.process.pid for child in [*stack.webs, *stack.workers, stack.beat]]
    stack.postgres.kill()
    wait_for(lambda: probe(stack.webs[0], "healthz").status_code == 503)
    assert refusal(match.move(match.players[0], DRAW)) == (503, "unavailable")
    with pytest.raises(InvalidStatus, match="503"), stack.webs[0].socket(f"games/{match.id}/"):
        pass
    stack.postgres.start()
    assert match.play_move()["version"] == version + 1
    make_due(stack, match, "deadline")
    wait_for(lambda: "timed_out" in types_after(match, version))
    assert [child.process.pid for child in [*stack.webs, *stack.workers, stack.beat]] == processes


def test_a_socket_outlives_any_expiry_and_the_loss_of_its_subscription(stack, broker):
    match = new_match(stack)
    version = match.view()["version"]
    with stack.webs[1].socket(f"games/{match.id}/?after={version}") as socket:
        time.sleep(6)  # Longer than the Redis client lets a read wait.
        # What the longest wait would do: every key that can expire has.
        broker.delete(*(key for key in broker.scan_iter() if broker.ttl(key) > 0))
        match.play_move()
        assert hear_up_to(socket, version + 1, seconds=8) == [version + 1]
        assert broker.client_kill_filter(_type="pubsub") >= 2
        match.play_move()
        assert hear_up_to(socket, version + 2, seconds=8) == [version + 2]


def test_every_process_stops_cleanly_without_redis_and_no_log_holds_a_secret(stack):
    stack.redis.kill()
    wait_for(lambda: probe(stack.webs[0], "readyz").status_code == 503)
    for child in [*stack.webs, *stack.workers, stack.beat]:
        child.stop()
        assert child.process.returncode == 0
    secrets = [stack.redis.password, stack.postgres.password, PASSWORD]
    secrets += [seed for (seed,) in stack.sql("SELECT seed FROM games_game")]
    keys = stack.sql(
        "SELECT value FROM chinchon_site_sharedsetting WHERE name NOT IN ('SITE_URL', 'LAST_START')"
    )
    logs = stack.logs()
    assert [secret for secret in [*secrets, *(key for (key,) in keys)] if secret in logs] == []
