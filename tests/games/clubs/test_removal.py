"""No link that someone knew before being removed lets them in again, nor do they get a new one."""

from datetime import timedelta
from itertools import product

import pytest

from games.clubs import organising
from games.clubs.jobs import renew_club_links
from tests.games.clubs.helpers import Group, guest
from tests.games.clubs.test_privacy import PARAMETER, fill, routes, send
from tests.games.pages.support import visitor
from tests.games.tournaments.helpers import Cup
from tests.support.callers import ok, person, refusal

pytestmark = pytest.mark.django_db


def all_shown_to(caller, **ids):
    browser, said = visitor(caller), []
    for route, methods in routes():
        names = PARAMETER.findall(route)
        if "GET" in methods and set(names) <= ids.keys():
            for chosen in product(*map(ids.get, names)):
                address = fill(route, dict(zip(names, chosen, strict=True)))
                answer = send(browser, "GET", address)
                said += [answer.content.decode(errors="ignore"), answer.get("Location", "")]
    return " ".join(said)


def test_removal_from_a_club_renews_every_link_of_the_club():
    ana, luis = person(), person()
    club = Group(ana, luis)
    table = club.table(ana, luis, seats=3)
    cup = Cup("swiss", [ana, luis], ana, club=club.id, rounds=3).start()
    contest = ok(ana.post("contests/", {"club": club.id}), 201)["id"]
    game = ok(luis.post(f"contests/{contest}/play/"), 201)["id"]
    ok(luis.post(f"games/{game}/moves/", {"type": "resign"}), 201)
    ways = {club.path: "join", table.path: "join", cup.path: "join", f"contests/{contest}/": "play"}
    old = {path: ok(luis.get(path))["invite"] for path in ways}

    form = {"action": "remove", "username": luis.username}
    told = visitor(ana).post(f"{club.page}act/", form, follow=True).text
    new = {path: ok(ana.get(path))["invite"] for path in ways}
    assert "Its link is new" in told
    assert new[club.path] in told
    shown = all_shown_to(
        luis,
        club_id=[club.id],
        game_id=[table.id, game],
        tournament_id=[cup.id],
        contest_id=[contest],
    )
    assert cup.id in shown
    for path, verb in ways.items():
        assert new[path] not in shown, path
        assert refusal(guest().post(f"{path}{verb}/", {"invite": old[path]})) == (404, "not_found")
        assert guest().post(f"{path}{verb}/", {"invite": new[path]}).status_code in (200, 201)


def test_so_does_removal_from_a_private_tournament_under_way():
    cup = Cup("swiss", 4, private=True, rounds=3).start()
    luis = next(iter(cup.players.values()))
    [row] = [row for row in cup.rows("standings") if row["username"] == luis.username]
    told = visitor(cup.organiser).post(f"{cup.page}remove/{row['entrant']}/", follow=True).text
    assert "The tournament has a new link" in told
    assert cup.read()["invite"] in visitor(cup.organiser).get(cup.page).text
    assert cup.read()["invite"] not in all_shown_to(luis, tournament_id=[cup.id])
    assert refusal(guest().post(f"{cup.path}join/", {"invite": cup.invite})) == (404, "not_found")
    assert refusal(luis.post(f"{cup.path}join/")) == (403, "forbidden")


def club_with_links(ana, luis):
    club = Group(ana, luis)
    table = club.table(ana, seats=3)
    cup = Cup("swiss", [ana], ana, club=club.id, rounds=3)
    contest = ok(ana.post("contests/", {"club": club.id}), 201)["id"]
    return club, table, [table.path, cup.path, f"contests/{contest}/"]


def statuses(caller, invites):
    browser = visitor(caller)
    return {browser.get(f"/{path}?invite={invite}").status_code for path, invite in invites.items()}


def test_a_new_link_opens_nothing_to_them_until_they_are_back_in_the_club():
    ana, luis = person(), person()
    club, _table, paths = club_with_links(ana, luis)
    ok(ana.delete(club.member(luis)), 204)
    new = {path: ok(ana.get(path))["invite"] for path in paths}
    assert (statuses(luis, new), statuses(person(), new)) == ({404}, {200})
    ok(club.join(luis, ok(ana.get(club.path))["invite"]))
    ok(luis.post(f"{club.path}leave/"), 204)
    assert statuses(luis, new) == {200}


def test_a_crash_just_after_a_removal_leaves_no_old_link_working(monkeypatch):
    ana, luis = person(), person()
    club, table, paths = club_with_links(ana, luis)
    ok(luis.post(f"{table.path}join/"))
    old = {path: ok(luis.get(path))["invite"] for path in paths}
    with monkeypatch.context() as crashing:
        crashing.setattr(organising, "RENEWAL_RETRIED_AFTER", timedelta())
        crashing.setattr(organising, "renew_links", lambda club_id: None)
        ok(ana.delete(club.member(luis)), 204)
    assert statuses(person(), old) == {404}
    renew_club_links.run()
    new = {path: ok(ana.get(path))["invite"] for path in paths}
    assert (statuses(person(), old), statuses(person(), new)) == ({404}, {200})
    assert luis.read_all("games/") == []
