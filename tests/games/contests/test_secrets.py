"""An open contest leaks nothing, by any route that the site has or comes to have.

Every card of the entrants' games changes suit, and the cards that an outsider gets must not change.
"""

import json
import re
from itertools import product

import pytest
from asgiref.sync import async_to_sync
from django.db import transaction
from django.urls import reverse

from accounts.notifications.jobs import post_announcements
from chinchon_site.asgi import router
from games.contests import jobs
from games.contests.models import Contest, Entry
from games.models import Game, LoggedEvent
from tests.accounts.notifications.support import add_webhook, deliver
from tests.browser.tour import patterns
from tests.chinchon_site.openapi.contract import json_of, operations, strict_schema
from tests.support.accounts import browser_of
from tests.support.callers import Caller, ok, person, whole
from tests.support.contests import Duel, play_like
from tests.support.receivers import Receiver
from tests.support.sockets import Link, by_token

# The pictures of cards are named "card-10e", and random tokens hold dashes too.
CARD = re.compile(r"(?:(?<![\w-])|(?<=card-))((?:1[0-2]|[1-9])[oceb])(?![\w-])")
NEXT_SUIT = str.maketrans("oceb", "cebo")


class Scene:
    """Ana has finished, Eva is playing, Luis has only begun and Paco has resigned."""

    def __init__(self, kind):
        self.ana, self.eva, self.luis, self.paco, self.opener = (person() for _ in range(5))
        self.contest = Duel(self.opener)
        if kind == "daily":
            self.contest = Duel.of(ok(self.ana.get("contests/daily/")))
            Contest.objects.update(rule_values=self.contest.described["rules"] | {"hands": 1})
        for rival in (self.ana, self.eva):
            ok(self.luis.put(f"players/{rival.username}/follow/"), 204)
        self.own = [self.contest.enter(self.luis).id, self.contest.resign(self.paco).id]
        jobs.play_contest_bots.run()
        par = Entry.objects.filter(bot="hard").values_list("game", flat=True).first()
        finished = self.contest.play(self.ana)
        playing = play_like(self.contest.enter(self.eva), "easy", lambda t: t.game.version > 6)
        post_announcements.run()
        self.seed = Contest.objects.get(pk=self.contest.id).seed
        self.values = {
            "game_id": [finished.id, playing.id, par],
            "contest_id": [self.contest.id],
            "username": [self.ana.username, self.eva.username],
        }
        self.query = f"invite={self.contest.invite}&game={finished.id}&by={finished.id}"
        self.query += f"&player={self.eva.username}"

    def targets(self, names):
        choices = [self.values.get(name, ["1"]) for name in names]
        return [dict(zip(names, each, strict=True)) for each in product(*choices)]

    def paths(self, template):
        names = re.findall(r"{(\w+)}", template)
        return [template.format(**target) for target in self.targets(names)]

    def change_suits(self):
        def changed(data):
            return json.loads(CARD.sub(lambda card: card[1].translate(NEXT_SUIT), json.dumps(data)))

        games = Game.objects.filter(origin_id=self.contest.id).exclude(pk__in=self.own)
        for game in games:
            games.filter(pk=game.pk).update(snapshot=changed(game.snapshot))
        rows = list(LoggedEvent.objects.filter(game__in=games))
        for row in rows:
            row.data = changed(row.data)
            row.save()


def from_the_api(scene, caller):
    """Every read, and every write that names a game or a contest."""
    for method, template, described in operations():
        if template.startswith("/api/") and (
            method == "GET" or re.search("game|contest", template)
        ):
            body = None
            if "requestBody" in described:
                name = json_of(described["requestBody"])["$ref"].rpartition("/")[2]
                body = strict_schema()["components"]["schemas"][name].get("examples", [{}])[0]
            asks = any(each["in"] == "query" for each in described.get("parameters", ()))
            for path, query in product(scene.paths(template[8:]), {"", scene.query * asks}):
                with transaction.atomic():
                    answer = caller.request(method, f"{path}?{query}", body)
                    transaction.set_rollback(True)
                yield f"{method} {path}?{query}", answer.text


def from_the_pages(scene, caller):
    browser = browser_of(caller.user)
    for pattern in patterns():
        names = list(pattern.pattern.regex.groupindex)
        for target in scene.targets(names) if scene.values.keys() >= {*names} else ():
            path = reverse(pattern.name, kwargs=target)
            yield path, whole(browser.get(f"{path}?{scene.query * bool(names)}")).text


@async_to_sync
async def from_the_sockets(scene, caller):
    heard = []
    headers = [(name.encode(), value.encode()) for name, value in by_token(caller).items()]
    query = f"view=1&changes=1&next=1&{scene.query}".encode()
    for template in (path for path in strict_schema()["paths"] if path.startswith("/ws/")):
        for path in scene.paths(template):
            scope = {"type": "websocket", "path": path, "query_string": query, "headers": headers}
            link = Link(router, scope)
            await link.send_input({"type": "websocket.connect"})
            if (await link.receive_output(20))["type"] == "websocket.accept":
                heard.append((path, json.dumps(await link.hear_all())))
            await link.send_input({"type": "websocket.disconnect", "code": 1000})
            await link.wait(20)
    return heard


def cards_received(scene, caller):
    texts = [*from_the_api(scene, caller), *from_the_pages(scene, caller)]
    texts += from_the_sockets(scene, caller)
    assert len(texts) > 100
    for where, text in texts:
        assert scene.seed not in text, where
        assert "stock_order" not in text or "schema" in where, where
    return {where: CARD.findall(text) for where, text in texts}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("kind", ["daily", "duel"])
@pytest.mark.sqlite
def test_only_those_who_have_finished_learn_a_card_and_nobody_the_seed(kind, monkeypatch):
    scene = Scene(kind)
    monkeypatch.setattr("games.lobby.creation.new_seed", lambda: bytes(32))
    outsider = Caller() if kind == "daily" else scene.opener
    callers = [outsider, scene.luis, scene.paco, scene.ana]
    before = [cards_received(scene, caller) for caller in callers]
    scene.change_suits()
    after = [cards_received(scene, caller) for caller in callers]
    changed = [
        {where for where in one if one[where] != other[where]}
        for one, other in zip(before, after, strict=True)
    ]
    assert changed[:3] == [set(), set(), set()]
    # The same calls do show the games to Ana, so they would show a leak.
    evas = scene.values["game_id"][1]
    assert changed[3] >= {f"GET games/{evas}/events/?", f"/games/{evas}/", f"/ws/v1/games/{evas}/"}
    assert changed[3] >= {"GET me/export/?", f"/contests/{scene.contest.id}/compare/"}


@pytest.mark.django_db
def test_webhooks_name_no_card_and_no_seed(settings):
    with Receiver() as receiver:
        settings.ALLOWED_HOOKS = [receiver.origin]
        ana, luis = person(), person()
        add_webhook(ana, receiver.origin), add_webhook(luis, receiver.origin)
        Duel(ana).play(luis)
        post_announcements.run()
        deliver()
    bodies = [request.body.decode() for request in receiver.requests]
    assert {json.loads(body)["type"] for body in bodies} == {"game_over", "contest_result"}
    assert [
        body for body in bodies if CARD.search(body) or Contest.objects.get().seed in body
    ] == []
