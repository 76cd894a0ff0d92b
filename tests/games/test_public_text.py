"""Every way in for text that strangers read, and what a suspension hides of it."""

from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.db import connection
from django.urls import reverse

from accounts.auth import access
from accounts.models import User
from accounts.screening.models import Word
from accounts.services import closing
from chinchon_site.core import pubsub
from games.clubs.models import Club
from games.models import Game
from games.play.topics import LOBBY, game_topic
from games.tournaments import running
from games.tournaments.models import Tournament
from tests.games.pages.support import FORM
from tests.support.accounts import browser_of, new_guest
from tests.support.callers import PASSWORD, Caller, ok, person
from tests.support.games import Match

pytestmark = pytest.mark.django_db
INSULT, LINK, STAFF = "Viejas de mierda", "GANA www.casino.example", "Soporte Chinchón"
TITLE = "Los del jueves"
SIGN_UP = {"username": "marta", "password": PASSWORD}
APP = {"device_flow": True, "redirect_uris": []}
IN_PERSON = {"format": "swiss", "in_person": True}


def at_fault(response):
    return list(ok(response, 400)["errors"])


def errors_on(page):
    return list(page.context["form"].errors)


def set_active(caller, active):
    User.objects.filter(pk=caller.user.pk).update(is_active=active)
    access.changed(caller.user)


def advance(tournament_id):
    running.advance(Tournament.objects.get(pk=tournament_id))


@pytest.mark.sqlite
class TestWaysIn:
    @pytest.mark.parametrize("name", ["admin", "m0derador", "hijodeputa", "casino.com"])
    def test_a_unique_name(self, name):
        body = SIGN_UP | {"username": name}
        assert at_fault(Caller().post("accounts/", body)) == ["username"]
        assert at_fault(new_guest().post("me/upgrade/", body)) == ["username"]
        assert errors_on(browser_of().post(reverse("account_signup"), body)) == ["username"]

    @pytest.mark.parametrize("name", [INSULT, LINK, STAFF])
    def test_a_display_name(self, name):
        ana, body = person(), {"display_name": name}
        assert at_fault(Caller().post("accounts/", SIGN_UP | body)) == ["display_name"]
        assert at_fault(ana.patch("me/", body)) == ["display_name"]
        assert at_fault(new_guest().patch("me/", body)) == ["display_name"]
        page = browser_of(ana.user).post(reverse("account_nickname"), {"nickname": name})
        assert errors_on(page) == ["nickname"]

    def test_a_visitor_who_sits_down(self):
        table = Match(person(), seats=2)
        page = browser_of().post(f"/games/{table.id}/sit/", {"nickname": INSULT}, follow=True)
        assert "cannot hold “mierda”" in page.text
        assert not User.objects.filter(is_guest=True).exists()

    @pytest.mark.parametrize("text", [INSULT, LINK, STAFF])
    @pytest.mark.parametrize(
        ("path", "field", "rest"),
        [
            ("games/", "title", {"seats": 2}),
            ("clubs/", "name", {}),
            ("tournaments/", "name", {"format": "swiss"}),
        ],
    )
    def test_a_title_only_if_it_is_public(self, path, field, rest, text):
        ana, body = person(), {field: text, **rest}
        assert at_fault(ana.post(path, body | {"private": False})) == [field]
        assert ok(ana.post(path, body | {"private": True}), 201)[field] == text

    def test_the_form_of_a_new_game(self):
        form = FORM | {"title": INSULT, "company": "anyone"}
        assert errors_on(browser_of().post("/games/new/", form)) == ["title"]
        assert not User.objects.exists()
        assert browser_of().post("/games/new/", form | {"company": "friends"}).status_code == 302

    def test_making_a_club_public_or_renaming_it(self):
        ana = person()
        club = ok(ana.post("clubs/", {"name": INSULT, "private": True}), 201)
        path = f"clubs/{club['id']}/"
        assert at_fault(ana.patch(path, {"private": False})) == ["name"]
        form = {"name": INSULT, "seats": 2, "turn_seconds": 86400}
        assert errors_on(browser_of(ana.user).post(f"/{path}settings/", form)) == ["name"]
        ok(ana.patch(path, {"private": False, "name": TITLE}))
        assert at_fault(ana.patch(path, {"name": LINK})) == ["name"]

    def test_the_roll_of_a_public_tournament(self):
        ana, body = (
            person(),
            IN_PERSON | {"name": TITLE, "entrants": ["Concha", "Equipo 1", INSULT]},
        )
        ok(ana.post("tournaments/", body | {"private": True}), 201)
        assert at_fault(ana.post("tournaments/", body | {"private": False})) == ["names"]
        body |= {"private": False, "entrants": ["Concha", "Equipo 1"]}
        tournament = Tournament.objects.get(pk=ok(ana.post("tournaments/", body), 201)["id"])
        path = f"tournaments/{tournament.id}/entrants/"
        assert at_fault(ana.post(path, {"entrants": [LINK]})) == ["names"]
        one = f"{path}{tournament.entrants.first().pk}/"
        assert at_fault(ana.patch(one, {"name": INSULT})) == ["name"]

    def test_an_app(self):
        ana = person()
        assert at_fault(ana.post("me/apps/", APP | {"name": STAFF})) == ["name"]
        app = ok(ana.post("me/apps/", APP | {"name": TITLE}), 201)
        assert at_fault(ana.put(f"me/apps/{app['id']}/", APP | {"name": LINK})) == ["name"]

    def test_a_rematch_drops_a_title_that_is_refused_by_now(self):
        match = Match(title=TITLE)
        match.resign(match.players[0])
        Word.objects.create(text="jueves")
        ok(match.players[1].post(f"{match.path}rematch/"))
        assert Game.objects.exclude(pk=match.id).get().title == ""

    def test_the_staff_may_speak_for_the_site_but_not_insult(self):
        operator, moderator = person(is_staff=True), person()
        moderator.user.user_permissions.add(Permission.objects.get(codename="change_report"))
        for caller in (operator, moderator):
            ok(caller.patch("me/", {"display_name": STAFF}))
            ok(caller.post("games/", {"title": STAFF, "seats": 2}), 201)
            assert at_fault(caller.patch("me/", {"display_name": INSULT})) == ["display_name"]

    def test_what_exists_is_left_alone(self):
        ana = person("moderador", nickname=INSULT)
        ok(ana.patch("me/", {"display_name": INSULT, "language": "en"}))
        page = browser_of(ana.user).post(reverse("account_nickname"), {"nickname": INSULT})
        assert page.status_code == 302
        User.objects.get(pk=ana.user.pk).full_clean()
        club = ok(ana.post("clubs/", {"name": TITLE, "private": False}), 201)
        Club.objects.update(name=INSULT)
        ok(ana.patch(f"clubs/{club['id']}/", {"name": INSULT, "private": False, "seats": 3}))

    def test_the_admin(self):
        ana, admin = person(), browser_of(person(is_staff=True, is_superuser=True).user)

        def faults(model, pk, **form):
            page = admin.post(reverse(f"admin:{model}_change", args=[pk]), form)
            return [] if page.status_code == 302 else list(page.context["adminform"].errors)

        user = ("accounts_user", ana.user.pk)
        assert faults(*user, username="admin", is_active="on") == ["username"]
        assert faults(*user, username="ana", nickname=LINK, is_active="on") == ["nickname"]
        assert faults(*user, username="admin", is_active="on", is_staff="on") == []
        club = ok(ana.post("clubs/", {"name": INSULT, "private": True}), 201)
        assert faults("clubs_club", club["id"], name=INSULT) == ["name"]
        assert faults("clubs_club", club["id"], name=STAFF) == []
        tournament = ok(ana.post("tournaments/", {"name": TITLE, "format": "swiss"}), 201)
        assert faults("tournaments_tournament", tournament["id"], name=LINK) == ["name"]


class TestSuspension:
    def test_titles_and_open_tables_go_at_once_and_titles_come_back(self, monkeypatch):
        ana, luis = person(), person()
        alone = Match(ana, seats=2, title=TITLE)
        shared = Match(ana, luis, seats=3, title=TITLE)
        playing = Match(ana, luis, title=TITLE, at_once=2)
        private = Match(ana, luis, title=TITLE, private=True)
        assert TITLE in browser_of().get("/").text
        published = []
        monkeypatch.setattr(pubsub, "publish", lambda topic, *rest: published.append(topic))

        set_active(ana, False)
        assert {LOBBY, game_topic(shared.id), game_topic(playing.id)} <= {*published}
        home = browser_of().get("/").text
        assert [text for text in (TITLE, alone.id, playing.id) if text in home] == []
        assert TITLE not in str(Caller().read_all("games/"))
        assert [*Game.objects.exclude(title="").values_list("pk", flat=True)] == [private.id]

        set_active(ana, True)
        assert {*Game.objects.values_list("title", "hidden_title")} == {(TITLE, "")}
        assert playing.id in browser_of().get("/").text

    def test_a_tournament_goes_on_for_its_players_only(self):
        ana, players = person(), [person() for _ in range(4)]
        made = ok(ana.post("tournaments/", {"name": TITLE, "format": "knockout"}), 201)
        path = f"tournaments/{made['id']}/"
        for player in players:
            ok(player.post(f"{path}join/"))
        ok(ana.post(f"{path}start/"))
        advance(made["id"])

        set_active(ana, False)
        assert Caller().read_all("tournaments/") == []
        assert person().get(path).status_code == 404
        assert ok(players[0].get(path))["name"] == TITLE
        for game in Game.objects.filter(part_of=None):
            seated = game.seats.first().user_id
            Match.resume(game.id).resign(next(p for p in players if p.user.pk == seated))
        Tournament.objects.update(break_until=None)
        advance(made["id"])
        assert [*Game.objects.values_list("title", flat=True)] == [""] * 3
        assert TITLE not in browser_of().get(f"/games/{game.id}/", follow=True).text

        set_active(ana, True)
        assert ok(Caller().get(path))["name"] == TITLE
        assert [*Game.objects.values_list("title", flat=True)] == [TITLE] * 3

    def test_a_club_is_hidden_until_it_is_lifted_or_renamed(self):
        ana, luis = person(), person()
        path = f"clubs/{ok(ana.post('clubs/', {'name': TITLE, 'private': False}), 201)['id']}/"
        ok(luis.post(f"{path}join/"))
        set_active(ana, False)
        assert Caller().get(path).status_code == browser_of().get(f"/{path}").status_code == 404
        assert ok(luis.get(path))["name"] == TITLE
        set_active(ana, True)
        ok(Caller().get(path))
        set_active(ana, False)
        ok(luis.patch(path, {"name": "Los del viernes"}))
        ok(Caller().get(path))

    def test_deleting_the_suspended_brings_nothing_back(self):
        ana, luis = person(), person()
        Match(ana, luis, title=TITLE)
        club = ok(ana.post("clubs/", {"name": TITLE, "private": False}), 201)
        tournament = ok(ana.post("tournaments/", {"name": TITLE, "format": "swiss"}), 201)
        paths = [f"clubs/{club['id']}/", f"tournaments/{tournament['id']}/"]
        for path in paths:
            ok(luis.post(f"{path}join/"))
        set_active(ana, False)
        closing.close_account(ana.user)
        assert [Caller().get(path).status_code for path in paths] == [404, 404]
        assert [*Game.objects.values_list("title", "hidden_title")] == [("", "")]
        assert Club.objects.get().named_by is None

    def test_upgrading_hides_what_was_suspended_before(self):
        ana, luis, eva = person(), person(), person()
        Match(ana, luis, title=TITLE)
        ok(ana.post("clubs/", {"name": TITLE, "private": False}), 201)
        made = ok(ana.post("tournaments/", {"name": TITLE, "format": "knockout"}), 201)
        for player in (luis, eva):
            ok(player.post(f"tournaments/{made['id']}/join/"))
        ok(ana.post(f"tournaments/{made['id']}/start/"))
        advance(made["id"])
        Club.objects.update(named_by=None)
        User.objects.filter(pk=ana.user.pk).update(is_active=False)
        names = [
            "games.migrations.0012_hidden_title",
            "games.tournaments.migrations.0006_hide_titles",
            "games.clubs.migrations.0005_named_by_owners",
        ]
        steps = [import_module(name).Migration.operations[-1] for name in names]

        for step in steps:
            step.code(apps, connection.schema_editor())
        assert [*Game.objects.values_list("title", flat=True)] == ["", ""]
        assert not Club.objects.get().is_public
        for step in steps:
            step.reverse_code(apps, connection.schema_editor())
        assert [*Game.objects.values_list("title", flat=True)] == [TITLE, TITLE]
