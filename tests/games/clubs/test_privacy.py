"""Every route and page, by every method: a stranger learns nothing of a private club.

The routes come from the URL configuration, so a new one is tried unasked.
"""

import json
import re
from datetime import timedelta
from itertools import product

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from tests.games.clubs.helpers import Group, guest, news_of
from tests.games.pages.support import visitor
from tests.games.tournaments.helpers import Cup
from tests.support.callers import Caller, ok, person, whole

pytestmark = pytest.mark.django_db
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
NOTHING = "n0th1ng0"


def routes(resolver=None, prefix="/"):
    for entry in (resolver or get_resolver()).url_patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from routes(entry, route)
        elif not route.startswith(("/admin/", "/^", "/api/v1/schema")):
            view = getattr(entry.callback, "view_class", None)
            methods = ("get", "post", "put", "patch", "delete") if view else ("get", "post")
            yield route, [each.upper() for each in methods if not view or hasattr(view, each)]


class Secrets:
    def __init__(self):
        self.member, self.other, self.removed = person("socia"), person("sigiloso"), person()
        self.club = club = Group(self.member, self.other, self.removed, name="Logia secreta")
        tomorrow = (timezone.now() + timedelta(days=1)).isoformat()
        games = [
            club.finish(self.member, self.other, title="Tenida oculta"),
            club.table(self.member, self.other),
            club.table(self.other, title="Tenida oculta", starts_at=tomorrow),
        ]
        ok(self.member.delete(club.member(self.removed)), 204)
        club.invite = ok(self.member.get(club.path))["invite"]
        news_of(self.member)
        contest = ok(self.other.post("contests/", {"club": club.id}), 201)["id"]
        ok(self.other.post(f"contests/{contest}/play/"), 201)
        players, named = [self.member, self.other], {"name": "Copa velada", "club": club.id}
        won, playing = (Cup("knockout", players, self.other, **named).start() for _ in range(2))
        won.play_out()
        in_person = Cup(
            "league", 0, self.other, in_person=True, names="Masón, Eva", **named
        ).start()
        self.ids = {
            "tournament_id": [won.id, playing.id, in_person.id],
            "club_id": [club.id],
            "game_id": [*(match.id for match in games), won.rows("pairings")[0]["game"]],
            "contest_id": [contest],
        }
        ids = [each for kind in self.ids.values() for each in kind]
        self.words = {"Logia secreta", "Tenida oculta", "Copa velada", "Masón", "sigiloso"}
        self.words |= {club.invite, won.invite, *ids}

    def calls(self):
        """Each address, and the same with ids that name nothing."""
        values = self.ids | {"username": ["socia"]}
        for route, methods in routes():
            names = PARAMETER.findall(route)
            for chosen in product(*(values.get(name, ["1"]) for name in names)):
                real = dict(zip(names, chosen, strict=True))
                unknown = real | {name: NOTHING for name in names if name in self.ids}
                # What names nothing of the club is only read: it may list something of it.
                for method in methods if real != unknown else ["GET"]:
                    yield method, *(fill(route, each) for each in (real, unknown))

    def revealed(self, answer, address):
        said = answer.content.decode(errors="ignore") + answer.get("Location", "")
        return {word for word in self.words if word in said and word not in address}


def fill(route, values):
    return PARAMETER.sub(lambda found: values[found[1]], route)


def send(browser, method, address):
    with transaction.atomic():
        body = json.dumps({"invite": "wrong"}) if method != "GET" else ""
        answer = whole(browser.generic(method, address, body, "application/json"))
        transaction.set_rollback(True)
    return answer


@pytest.mark.parametrize("who", ["visitor", "follower", "removed"])
@pytest.mark.sqlite
def test_a_stranger_cannot_tell_a_private_club_or_its_games_from_nothing(who):
    secrets = Secrets()
    stranger = {"visitor": None, "follower": person(), "removed": secrets.removed}[who]
    if who == "follower":
        ok(stranger.put("players/socia/follow/"), 204)
    browser, leaks, tried = visitor(stranger), [], 0
    for method, address, unknown in secrets.calls():
        query = f"?player=socia&club={secrets.club.id}" if address == unknown else ""
        answer = send(browser, method, address + query)
        assert answer.status_code < 500, address
        # Someone who was removed may read, in their own data, from which club.
        own = secrets.club.id if who == "removed" and "export" in address else ""
        known = address + own + ("" if address.startswith("/api/") else query)
        if words := secrets.revealed(answer, known):
            leaks.append(f"{method} {address} shows {words}")
        if address != unknown:
            tried += 1
            if answer.status_code != send(browser, method, unknown).status_code:
                leaks.append(f"{method} {address} shows that it exists")
    assert leaks == []
    assert tried > 100


@pytest.mark.sqlite
def test_the_same_sweep_shows_a_member_everything():
    secrets = Secrets()
    browser, found = visitor(secrets.member), set()
    for method, address, _unknown in secrets.calls():
        if method == "GET" and re.search("clubs/|contests/|tournaments/", address):
            found |= secrets.revealed(send(browser, method, address), address)
    assert found == secrets.words


def test_an_invitation_shows_the_clubs_name_and_none_of_its_people():
    secrets = Secrets()
    query = f"{secrets.club.path}?invite={secrets.club.invite}"
    for answer in (Caller().get(query), guest().get(query), visitor().get(f"/{query}")):
        assert secrets.revealed(answer, query) == {"Logia secreta"}
        assert "socia" not in answer.content.decode()
