import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import F
from django.urls import reverse
from django.utils.timezone import now

from accounts.models import Sanction, User
from games.moderation import jobs
from games.moderation.models import Decision, Trace
from games.play import vacations
from tests.games.tournaments.helpers import Cup
from tests.support.accounts import ask_for_token, browser_of, exported, new_guest, sent_mail, verify
from tests.support.callers import PASSWORD, ok, person, refusal
from tests.support.games import Match
from tests.support.moderation import REASON, news, sanction

BANNED = (403, "banned")


def run_out(sanction_id):
    Sanction.objects.filter(pk=sanction_id).update(ends_at=now())
    jobs.end_sanctions.run()


def hours_left(match):
    return round((match.table.game.deadline - now()) / timedelta(hours=1))


def lift(moderator, sanction_id):
    ok(moderator.delete(f"moderation/sanctions/{sanction_id}/"), 204)


@pytest.mark.parametrize("ending", ["runs out", "is lifted"])
def test_a_ban_from_chat_gives_its_reason_until_it_ends(moderator, match, ending):
    luis, path = match.players[0], f"{match.path}chat/"
    ban = sanction(moderator, luis, "chat")
    jobs.end_sanctions.run()
    refused = luis.post(path, {"text": "Hola"})
    assert refusal(refused) == BANNED
    assert REASON in refused.json()["detail"]
    match.play_turn()
    run_out(ban) if ending == "runs out" else lift(moderator, ban)
    ok(luis.post(path, {"text": "Hola"}), 201)


def test_a_warning_forbids_nothing_and_twice_is_once(moderator, match):
    luis = match.players[0]
    assert sanction(moderator, luis, "warning") == sanction(moderator, luis, "warning")
    ok(luis.post(f"{match.path}chat/", {"text": "Perdón"}), 201)
    assert news(luis) == ["sanctioned"]
    assert [row["reason"] for row in luis.read_all("me/sanctions/")] == [REASON]
    sanction(moderator, luis, "warning", days=None)
    assert len(luis.read_all("me/sanctions/")) == 2


def test_a_ban_from_rated_play_closes_every_way_in(moderator):
    luis, ana = person(), person()
    played = Match(luis, ana, rated=True)
    played.resign(luis)
    going_on, waiting = Match(luis, ana, rated=True), Match(luis, seats=2, rated=True)
    ok(luis.post("league/join/"))
    sanction(moderator, luis, "rated")
    assert (going_on.view()["status"], waiting.view(ana)["status"]) == ("playing", "cancelled")
    assert not ok(luis.get("league/"))["waiting"]
    invited = ok(ana.post("challenges/", {"username": luis.username, "rated": True}), 201)
    ways = {
        "games/": {"seats": 2, "rated": True},
        f"{Match(ana, seats=2, rated=True).path}join/": {},
        "challenges/": {"username": ana.username, "rated": True},
        f"challenges/{invited['id']}/accept/": {},
        "quick-match/": {"pace": "live", "rated": True},
        f"{played.path}rematch/": {},
        f"{Cup(rated=True).path}join/": {},
        "league/join/": {},
    }
    answers = {path: refusal(luis.post(path, body)) for path, body in ways.items()}
    assert answers == dict.fromkeys(ways, BANNED)
    Match(ana, seats=2, rated=True, turn_seconds=60)
    assert not luis.post("quick-match/", {"pace": "live"}).json()["rated"]
    Cup(players=[luis])


def test_a_rated_tournament_goes_on_without_a_banned_player(moderator):
    luis = person()
    coming = Cup(players=[luis], rated=True)
    running = Cup("league", [luis, person(), person()], rated=True, turn_seconds=60).start()
    sanction(moderator, luis, "rated")
    assert coming.rows("standings") == []
    for _round in range(3):
        running.play_out()
        running.let_pass(minutes=5)
    assert running.read()["status"] == "finished"
    assert running.ranks()[-1][0] == luis.username


def test_a_suspended_player_learns_why_and_answers_without_signing_in(moderator):
    luis = person("luis")
    verify(luis, "luis@example.com")
    suspension = sanction(moderator, luis, "suspension")
    assert refusal(luis.get("me/")) == (401, "not_authenticated")
    assert REASON not in ask_for_token("luis", "a wrong password").text
    refused = ask_for_token("luis")
    assert refusal(refused) == (403, "account_suspended")
    assert REASON in refused.json()["detail"]
    assert REASON in browser_of().get(refused.json()["detail"].split()[-1]).text

    browser = browser_of()
    page = browser.post("/login/", {"login": "luis", "password": PASSWORD}, follow=True).text
    assert REASON in page
    assert "marta" not in page
    (action,) = re.findall(r'action="(/account/sanctions/[^"]+)', page)
    for _tap in range(2):
        page = browser.post(action, {"text": "It was my brother"}, follow=True).text
    assert "A moderator will read your answer" in page
    assert browser.get("/account/").status_code == 302

    (answer,) = moderator.read_all("moderation/reports/")
    assert (answer["comment"], answer["subject_id"]) == ("It was my brother", str(suspension))
    ok(moderator.put(f"moderation/reports/{answer['id']}/status/", {"status": "upheld"}), 204)
    assert news(luis) == ["sanctioned", "sanction_lifted"]
    assert moderator.read_all("moderation/reports/") == []


def test_a_suspended_player_is_mailed(moderator, settings):
    settings.MAIL_DELAY_SECONDS = 0
    luis = person()
    verify(luis, "luis@example.com")
    sanction(moderator, luis, "suspension")
    assert "/account/sanctions/" in sent_mail()[-1].body


def test_a_suspended_guest_is_known_by_their_browser(moderator):
    guest = new_guest()
    browser = browser_of(User.objects.named(guest.username).get())
    suspension = sanction(moderator, guest, "suspension")
    assert "See why, and answer" in browser.get("/").text
    assert REASON in browser.get("/account/sanctions/").text
    run_out(suspension)
    assert browser.get("/account/").status_code == 200


def test_a_stolen_session_or_key_ends_with_the_password(moderator):
    luis = person("luis")
    browser = browser_of(luis.user)
    sanction(moderator, luis, "suspension")
    link = ask_for_token("luis").json()["detail"].split()[-1]
    luis.user.set_password("another password")
    luis.user.save(update_fields=["password"])
    for address in (link, f"{link}x", "/account/sanctions/"):
        assert browser.get(address).url.startswith("/login/")


def test_a_sanction_takes_one_answer_from_its_own_player(moderator):
    luis = person()
    path = f"me/sanctions/{sanction(moderator, luis, 'chat')}/answer/"
    assert refusal(person().post(path, {"text": "No"})) == (404, "not_found")
    ok(luis.post(path, {"text": "No"}), 204)
    assert refusal(luis.post(path, {"text": "No, really"})) == (400, "invalid")
    (answer,) = moderator.read_all("moderation/reports/")
    ok(moderator.put(f"moderation/reports/{answer['id']}/status/", {"status": "dismissed"}), 204)
    assert news(luis) == ["sanctioned", "sanction_stands"]
    assert "the sanction stands" in browser_of(luis.user).get("/account/sanctions/").text


def test_an_account_comes_back_with_the_end_of_its_last_suspension(moderator):
    luis = person()
    short, endless = (sanction(moderator, luis, "suspension", days) for days in (1, None))
    run_out(short)
    assert refusal(luis.get("me/"))[0] == 401
    lift(moderator, endless)
    ok(luis.get("me/"))


@pytest.mark.parametrize(("days", "hours"), [(7, 8 * 24), (8, 24), (None, 24)])
def test_slow_games_wait_out_a_short_suspension(moderator, match, days, hours):
    luis = match.on_turn
    suspension = sanction(moderator, luis, "suspension", days)
    assert hours_left(match) == hours
    lift(moderator, suspension)
    assert hours_left(match) == 24
    assert not luis.user.vacations.exists()


def test_a_suspension_leaves_a_longer_vacation_alone(moderator, match):
    luis = match.on_turn
    vacations.start(luis.user, 10)
    run_out(sanction(moderator, luis, "suspension"))
    assert hours_left(match) == 11 * 24


def test_a_guest_takes_a_ban_to_the_account_that_they_sign_in_to(moderator):
    guest, luis = new_guest(), person("luis")
    sanction(moderator, guest, "chat")
    ok(ask_for_token("luis", guest_token=guest.token), 201)
    assert [row["kind"] for row in luis.read_all("me/sanctions/")] == ["chat"]


def test_sanctions_are_exported_and_go_with_the_account(moderator):
    luis = person()
    sanction(moderator, luis, "warning")
    ok(luis.post("games/", {"seats": 2}), 201)
    data = exported(luis)
    assert [len(data[name]) for name in ("sanctions", "moderation", "traces")] == [1, 1, 1]
    assert "marta" not in str(data)
    ok(luis.post("me/deletion/", {"password": PASSWORD}), 204)
    assert moderator.read_all("moderation/log/") == []
    assert not Sanction.objects.exists()
    assert not Trace.objects.filter(user=luis.user).exists()


@pytest.mark.parametrize("kind", ["chat", "rated"])
@pytest.mark.parametrize("make", [person, new_guest])
def test_a_ban_is_not_shed_by_deleting_the_account(moderator, kind, make):
    luis, form = make(), {"password": PASSWORD}
    ban = sanction(moderator, luis, kind)
    assert refusal(luis.post("me/deletion/", form)) == BANNED
    browser = browser_of(User.objects.named(luis.username).get())
    assert "write to us" in browser.post(reverse("account_delete"), form).text
    run_out(ban)
    ok(luis.post("me/deletion/", form), 204)


def test_old_cases_are_forgotten_but_not_a_sanction_in_force(moderator):
    luis = person()
    lift(moderator, sanction(moderator, luis, "chat", None))
    endless = sanction(moderator, luis, "rated", None)
    jobs.forget_old_cases.run()
    assert Sanction.objects.count() == 2
    back = Decision.KEPT_FOR + timedelta(days=1)
    Sanction.objects.update(created_at=F("created_at") - back, lifted_at=F("lifted_at") - back)
    Decision.objects.update(created_at=F("created_at") - back)
    Trace.objects.update(seen_at=now() - Trace.KEPT_FOR)
    jobs.forget_old_cases.run()
    assert Sanction.objects.get().pk == endless
    assert Decision.objects.count() == Trace.objects.count() == 0


def test_a_suspension_from_an_earlier_release_holds_and_can_be_lifted(moderator):
    luis = person("luis")
    User.objects.filter(pk=luis.user.pk).update(is_active=False)
    import_module("accounts.migrations.0013_sanctions").record_suspensions(apps, None)
    jobs.end_sanctions.run()
    assert refusal(ask_for_token("luis")) == (403, "account_suspended")
    (suspension,) = ok(moderator.get("moderation/players/luis/"))["sanctions"]
    lift(moderator, suspension["id"])
    ok(luis.get("me/"))
