import json
from datetime import timedelta

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from accounts.activity.models import DailyCount, Figure
from accounts.notifications import outbox
from accounts.notifications.models import Delivery
from tests.accounts.notifications.support import (
    add_webhook,
    choose,
    deliver,
    let_pass,
    outdate,
    quiet_now,
    signed_in,
    states,
    tell,
)
from tests.support.accounts import exported
from tests.support.callers import ok, person, refusal
from tests.test_doc_samples import sample


@pytest.fixture
def ana(db):
    return person()


@pytest.fixture
def hook(ana, receiver):
    return add_webhook(ana, f"{receiver.origin}/hook?for=íñigo")


def log(caller, hook):
    return caller.read_all(f"{hook['path']}deliveries/")


def test_the_reference_library_accepts_the_signature(ana, hook, receiver):
    choose(ana, **quiet_now())
    tell(ana, about=[person("Íñigo")], slow=False)
    deliver()

    [request] = receiver.at("/hook?for=%C3%AD%C3%B1igo")
    [listed] = ana.read_all("notifications/")
    verify = Webhook(hook["secret"]).verify
    names = {
        "secret": hook["secret"],
        "request_body": request.body,
        "request_headers": request.headers,
    }
    exec(sample("webhooks.md", "python"), names)
    payload = names["event"]
    listed["text"] = "Te toca contra Íñigo"  # In the account's language, not the request's.
    assert payload == {"type": "your_turn", "timestamp": listed["created_at"], "data": listed}
    with pytest.raises(WebhookVerificationError):
        verify(request.body.replace(b"g1", b"g2"), request.headers)
    [entry] = log(ana, hook)
    assert (entry["id"], entry["number"]) == (request.headers["webhook-id"], 1)
    assert (entry["state"], entry["status"], entry["attempts"]) == ("sent", 200, 1)


def test_retries_back_off_keep_their_id_and_end(ana, hook, receiver):
    receiver.status = 500
    tell(ana)
    for attempts, pause in enumerate(outbox.BACK_OFF, 1):
        deliver()
        row = Delivery.objects.get()
        assert (row.state, row.attempts, len(receiver.requests)) == ("waiting", attempts, attempts)
        assert row.due_at - row.attempted_at >= timedelta(seconds=pause)
        let_pass(seconds=pause * 1.2)
    deliver()
    [entry] = log(ana, hook)
    assert (entry["state"], entry["status"], entry["error"]) == ("failed", 500, "rejected")
    assert {request.headers["webhook-id"] for request in receiver.requests} == {entry["id"]}


@pytest.mark.parametrize(("moved", "state"), [(False, "sent"), (True, "dropped")])
def test_a_retry_goes_only_if_it_is_still_true(ana, hook, receiver, moved, state):
    receiver.status = 503
    tell(ana)
    deliver()
    receiver.status = 204
    if moved:
        outdate(ana)
    let_pass(seconds=6)
    deliver()
    assert (states(), len(receiver.requests)) == ([state], 1 if moved else 2)


def test_410_switches_a_webhook_off_and_a_good_test_on_again(ana, hook, receiver):
    receiver.status = 410
    tell(ana)
    tell(ana, game="g2")
    deliver()
    tell(ana, game="g3")
    assert states() == ["failed", "dropped"]
    assert ok(ana.get(hook["path"]))["active"] is False

    receiver.status = 200
    test = ok(ana.post(f"{hook['path']}test/"), 202)
    assert (test["type"], test["number"]) == ("test", None)
    deliver()
    request = receiver.requests[-1]
    assert Webhook(hook["secret"]).verify(request.body, request.headers)["type"] == "test"
    assert ok(ana.get(hook["path"]))["active"] is True


@pytest.mark.sqlite
@pytest.mark.django_db(transaction=True)
def test_the_admins_chart_counts_a_failing_delivery_once_and_no_test(ana, hook, receiver):
    receiver.status = 500
    tell(ana)
    ok(ana.post(f"{hook['path']}test/"), 202)
    for _ in range(2):
        deliver()
        let_pass(minutes=1)
    assert len(receiver.requests) == 3
    assert DailyCount.objects.get(figure=Figure.FAILED_DELIVERIES).count == 1


def test_a_test_is_tried_once(ana, hook, receiver):
    receiver.status = 500
    ok(ana.post(f"{hook['path']}test/"), 202)
    deliver()
    assert states() == ["failed"]


def test_the_secret_is_shown_on_request_to_its_owner_alone(ana, hook):
    assert "secret" not in ana.read_all("webhooks/")[0]
    assert "secret" not in ok(ana.get(hook["path"]))
    assert ok(ana.post(f"{hook['path']}secret/"))["secret"] == hook["secret"]
    luis, path = person(), hook["path"]
    answers = [luis.get(path), luis.get(f"{path}deliveries/"), luis.post(f"{path}test/")]
    answers += [luis.delete(path), ana.delete(f"push/subscriptions/{hook['id']}/")]
    answers += [luis.post(f"{path}secret/"), ana.get(f"webhooks/{10**30}/")]
    assert {refusal(answer) for answer in answers} == {(404, "not_found")}


def test_deleting_a_webhook_cancels_what_it_was_owed(ana, hook, receiver):
    tell(ana)
    ok(ana.delete(hook["path"]), 204)
    deliver()
    assert (receiver.requests, ana.read_all("webhooks/")) == ([], [])


def test_limits(ana, hook, receiver, settings):
    settings.THROTTLE = True
    assert refusal(ana.post("webhooks/", {"url": hook["url"]})) == (400, "invalid")
    for number in range(4):
        add_webhook(ana, f"{receiver.origin}/{number}")
    assert "5 webhooks" in ok(ana.post("webhooks/", {"url": receiver.origin}), 400)["detail"]
    assert [ana.post(f"{hook['path']}test/").status_code for _ in range(11)] == [202] * 10 + [429]


def types_posted(receiver):
    deliver()
    return [json.loads(request.body)["type"] for request in receiver.requests]


def test_a_webhook_gets_only_the_types_that_it_chose(ana, receiver):
    chosen = {"url": receiver.origin, "types": ["your_turn", "reminder", "your_turn"]}
    hook = ok(ana.post("webhooks/", chosen), 201)
    path = f"webhooks/{hook['id']}/"
    assert hook["types"] == ["reminder", "your_turn"]
    for kind in ("table_full", "your_turn", "game_over"):
        tell(ana, kind)
    assert types_posted(receiver) == ["your_turn"]
    assert exported(ana)["notifications"]["webhooks"][0]["types"] == hook["types"]

    for wrong in (["my_turn"], "your_turn", None):
        assert refusal(ana.patch(path, {"types": wrong})) == (400, "invalid")
    assert refusal(person().patch(path, {"types": []})) == (404, "not_found")
    assert ok(ana.patch(path, {}))["types"] == hook["types"]
    assert ok(ana.patch(path, {"types": []}))["types"] == []
    tell(ana, "chat")
    assert types_posted(receiver) == ["your_turn", "chat"]


def test_its_page_chooses_the_types(ana, hook):
    browser, page = signed_in(ana), f"/notifications/webhooks/{hook['id']}/"
    assert "It gets every type" in browser.get(page).text
    assert "It gets 1 type " in browser.post(page, {"types": ["chat"]}, follow=True).text
    assert "errorlist" in browser.post(page, {"types": ["gossip"]}).text
    assert ok(ana.get(hook["path"]))["types"] == ["chat"]
    assert "It gets every type" in browser.post(page, follow=True).text
