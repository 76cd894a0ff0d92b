"""Creating, entering, and what an organiser may do."""

import csv
import io

import pytest
from django.core.cache import cache

from accounts.services import closing
from games.scorepad.models import Pad
from games.tournaments import entering, organising, pages
from games.tournaments.models import Tournament
from tests.games.tournaments.helpers import Cup, told
from tests.support.accounts import browser_of
from tests.support.callers import Caller, ok, person, refusal

pytestmark = pytest.mark.django_db
PARTS = ["", "pairings/", "standings/", "standings/csv/", "rulings/"]


@pytest.mark.parametrize(
    ("field", "body"),
    [
        ("name", {"name": " \u200b "}),
        ("format", {"format": "ladder"}),
        ("seats", {"format": "league", "seats": 3}),
        ("rounds", {"rounds": 3}),
        ("bots", {"bots": ["easy"]}),
        ("names", {"names": "Ana, Luis"}),
        ("starts_at", {"starts_at": "2020-01-01T10:00:00Z"}),
        ("rated", {"rated": True, "rules": {"limit": 70}}),
        ("names", {"in_person": True, "names": "Ana, Luis, ana"}),
    ],
)
def test_a_fault_names_its_field_and_creates_nothing(field, body):
    answer = person().post("tournaments/", {"name": "Copa", "format": "knockout"} | body)
    assert list(ok(answer, 400)["errors"]) == [field]
    assert not Tournament.objects.exists()


def test_a_repeat_with_its_key_creates_one():
    ana, body, key = person(), {"name": "Copa", "format": "swiss"}, {"Idempotency-Key": "a"}
    assert len({ok(ana.post("tournaments/", body, headers=key), 201)["id"] for _ in "ab"}) == 1
    assert refusal(person(is_guest=True).post("tournaments/", body)) == (403, "guest_account")


def test_entering_and_starting():
    cup, ana = Cup(players=1, rated=True), person()
    start, join, leave = (f"{cup.path}{verb}/" for verb in ("start", "join", "leave"))
    assert "invite" not in ok(Caller().get(cup.path))
    assert refusal(cup.organiser.post(start)) == (409, "too_few_entrants")
    assert refusal(person(is_guest=True).post(join)) == (403, "account_needed")
    assert refusal(ana.post(leave)) == (403, "not_a_player")
    assert [ok(ana.post(path))["entrants"] for path in (join, join, leave, join)] == [2, 2, 1, 2]
    for path in (start, f"{cup.path}cancel/", f"{cup.path}entrants/"):
        assert refusal(ana.post(path)) == (403, "forbidden")
    started = ok(cup.organiser.post(start))
    assert (started["status"], started["round"]) == ("playing", 1)
    assert refusal(cup.organiser.post(start)) == (409, "tournament_started")
    assert refusal(person().post(join)) == (409, "tournament_started")
    assert refusal(ana.put(f"{cup.path}pairings/1/places/", {})) == (403, "forbidden")


def test_caps(settings, monkeypatch):
    settings.THROTTLE = True
    for kind, most in (("league", entering.MOST_IN_A_LEAGUE), ("swiss", entering.MOST_ENTRANTS)):
        full = Cup(kind, in_person=True, names=";".join(f"Ana {n}" for n in range(most)))
        one_more = full.organiser.post(f"{full.path}entrants/", {"names": "Eva"})
        assert refusal(one_more) == (409, "tournament_full")
    cups = [Cup(organiser=full.organiser) for _ in range(organising.MOST_ORGANISED - 1)]
    again = {"name": "Otra", "format": "swiss"}
    assert refusal(full.organiser.post("tournaments/", again)) == (429, "throttled")
    ok(full.organiser.post(f"{full.path}cancel/"))
    ok(full.organiser.post("tournaments/", again), 201)

    monkeypatch.setattr(entering, "MOST_ENTERED", 1)
    monkeypatch.setattr(entering, "MOST_ENTRANTS", 1)
    cups[0].enter(ana := person())
    assert refusal(ana.post(f"{cups[1].path}join/")) == (429, "throttled")
    assert refusal(person().post(f"{cups[0].path}join/")) == (409, "tournament_full")


def test_someone_removed_before_the_start_is_told_and_stays_out():
    cup = Cup(players=[ana := person()], private=True)
    cup.remove(ana.username)
    assert (cup.read()["entrants"], told(ana)) == (0, ["removed"])
    assert refusal(ana.get(cup.path)) == (404, "not_found")
    for caller in (ana, person()):
        assert refusal(caller.post(f"{cup.path}join/", {"invite": cup.invite})) == (
            404,
            "not_found",
        )
    renewed = {"invite": cup.read()["invite"]}
    assert refusal(ana.post(f"{cup.path}join/", renewed)) == (403, "forbidden")
    ok(person().post(f"{cup.path}join/", renewed))


def test_a_walkover_and_its_correction_are_seen_and_change_who_plays_the_final():
    cup = Cup(players=4).start()
    first, second = cup.open_tables()
    ok(cup.rule(first, [None, 1]))
    assert cup.match(first).view()["status"] == "cancelled"
    cup.play(second)
    [wrong] = cup.open_tables()
    assert wrong["players"] == [first["players"][1], second["players"][0]]

    for _ in range(2):
        ok(cup.rule(first, [1, 2]))
    [final] = cup.open_tables()
    assert final["players"] == [first["players"][0], second["players"][0]]
    assert cup.match(wrong).view()["status"] == "cancelled"
    player = cup.players[first["players"][1]]
    assert [one["kind"] for one in player.read_all(f"{cup.path}rulings/")] == [
        "correction",
        "walkover",
    ]
    assert told(player) == ["ruling"] * 2
    assert (
        "corrected the result of table 1 of round 1" in browser_of(player.user).get(cup.page).text
    )

    cup.play_out()
    assert refusal(cup.rule(first, [2, 1])) == (409, "too_late_to_correct")
    ok(cup.rule(final, [2, 1]))
    assert cup.ranks()[0][:2] == (final["players"][1], 1)
    assert player.read_all(f"tournaments/?won_by={final['players'][0]}") == []
    ok(cup.rule(final, [1, 1]))
    assert (cup.read()["status"], cup.open_tables()[0]["play_off"]) == ("playing", 1)
    ok(cup.rule(final, [1, 2]))
    assert (cup.read()["status"], cup.open_tables()) == ("finished", [])


@pytest.mark.parametrize(("rated", "status"), [(False, "cancelled"), (True, "playing")])
@pytest.mark.sqlite
def test_cancelling_ends_its_games_but_no_organiser_decides_a_rating(rated, status):
    cup = Cup(players=4, rated=rated).start()
    tables = cup.open_tables()
    if rated:
        cup.remove(tables[0]["players"][0])
        cup.catch_up()
    ok(cup.organiser.post(f"{cup.path}cancel/"))
    assert cup.read()["status"] == "cancelled"
    assert [cup.match(table).view()["status"] for table in tables] == [status] * 2
    assert told(cup.players[tables[1]["players"][0]]) == ["cancelled"]
    assert refusal(cup.rule(tables[0], [1, 2])) == (409, "tournament_over")


def test_a_private_clubs_tournament_is_hidden_from_strangers_on_every_route():
    owner, member, stranger, *players = (person() for _ in range(5))
    club = ok(owner.post("clubs/", {"name": "Los del pueblo"}), 201)
    for one in (member, *players):
        ok(one.post(f"clubs/{club['id']}/join/", {"invite": club["invite"]}))
    cup = Cup(organiser=owner, club=club["id"], private=False, name="Secreta")
    for player in players:
        ok(player.post(f"{cup.path}join/"))
        cup.players[player.username] = player
    [table] = cup.start().open_tables()
    cup.play_out()
    game, winner = f"games/{table['game']}/", table["players"][0]

    for path in [game, f"{game}record/", *(cup.path + part for part in PARTS)]:
        assert member.get(path).status_code == 200
        assert [one.get(path).status_code for one in (stranger, Caller())] == [404, 404]
    for verb in ("join", "leave", "start", "cancel", "entrants"):
        assert refusal(stranger.post(f"{cup.path}{verb}/", {"invite": "x"})) == (404, "not_found")
    for path in ("tournaments/", f"tournaments/?won_by={winner}"):
        assert (len(member.read_all(path)), stranger.read_all(path)) == (1, [])
    assert stranger.read_all("games/") == []
    assert refusal(stranger.get(f"tournaments/?club={club['id']}")) == (404, "not_found")
    theirs = {"name": "x", "format": "swiss", "club": club["id"]}
    assert refusal(stranger.post("tournaments/", theirs)) == (404, "not_found")
    for page in (cup.page, f"{cup.page}projector/", f"/players/{winner}/"):
        assert "Secreta" in browser_of(member.user).get(page).text
        for outsider in (stranger.user, None):
            assert "Secreta" not in browser_of(outsider).get(page, follow=True).text
    assert "Los del pueblo" not in browser_of().get(f"{cup.page}?invite={cup.invite}").text
    assert ok(stranger.get(f"{cup.path}?invite={cup.invite}"))["club"] is None
    ok(owner.delete(f"clubs/{club['id']}/members/{member.username}/"), 204)
    assert refusal(member.get(f"{cup.path}?invite={cup.invite}")) == (404, "not_found")


def test_names_stay_text_in_pages_and_spreadsheets():
    names = ["<b>Ana</b>", "=SUM(A1)", "@Eva"]
    cup = Cup("swiss", in_person=True, seats=3, name='<i>"Copa"', names="\n".join(names)).start()
    [table] = cup.open_tables()
    ok(cup.rule(table, [1, 1, 3]))
    cup.catch_up()
    browser = browser_of(cup.organiser.user)
    for part in ("", "projector/", "sheets/", "manage/", f"tables/{table['id']}/"):
        page = browser.get(cup.page + part).text
        assert "&lt;b&gt;Ana" in page
        assert "<b>Ana" not in page
        assert '<i>"Copa' not in page
    answer = cup.organiser.get(f"{cup.path}standings/csv/?separator=semicolon")
    assert answer.headers["Content-Disposition"] == 'attachment; filename="icopa.csv"'
    _, *rows = csv.reader(io.StringIO(answer.content.decode("utf-8-sig")), delimiter=";")
    assert {row[1] for row in rows} == {"<b>Ana</b>", "'=SUM(A1)", "'@Eva"}
    assert [(row[0], row[3]) for row in rows] == [("1", "1,5"), ("1", "1,5"), ("3", "0")]


def test_a_crowd_polls_while_the_organiser_sees_each_change():
    names = ";".join(f"Ana {number}" for number in range(pages.CROWD + 2))
    cup = Cup(in_person=True, names=names, private=False).start()
    reader, organiser = browser_of(), browser_of(cup.organiser.user)
    assert 'data-poll="10"' in reader.get(cup.page).text
    assert f'data-follow="{cup.path}"' in organiser.get(cup.page).text
    ok(cup.rule(cup.open_tables()[0], [1, None]))
    assert "awarded a walkover" in organiser.get(cup.page).text
    cache.clear()
    assert "awarded a walkover" in reader.get(cup.page).text


def test_a_moderator_renames_it_and_its_tables_and_takes_it_off_the_lists():
    cup = Cup(players=2).start()
    operator = browser_of(person(is_staff=True, is_superuser=True).user)
    address = f"/admin/tournaments/tournament/{cup.id}/change/"
    assert cup.invite not in operator.get(address).text
    assert operator.post(address, {"name": "Copa", "private": "on"}).status_code == 302
    assert cup.read()["name"] == cup.match(cup.open_tables()[0]).view()["title"] == "Copa"
    assert Caller().read_all("tournaments/") == []


def test_export_and_deletion():
    ana = person()
    online = Cup(organiser=ana, players=[ana, person(), person()])
    waiting = Cup(players=[ana])
    Cup(organiser=ana, in_person=True, names="Lola, Paco").start()
    ok(ana.post(f"{Cup(organiser=ana).path}cancel/"))
    online.start()
    data = ok(ana.get("me/export/"))
    assert [one["tournament"] for one in data["tournaments_entered"]] == [online.id, waiting.id]
    typed = sorted(one["names"] for one in data["tournaments_organised"])
    assert typed == [[], [], ["Lola", "Paco"]]

    closing.close_account(ana.user)
    online.organiser = list(online.players.values())[1]
    assert online.play_out()["status"] == "finished"
    assert waiting.ranks() == []
    assert ana.username not in str([online.read(), online.rows("pairings"), online.ranks()])
    assert {one.id for one in Tournament.objects.all()} == {online.id, waiting.id}
    assert not Pad.objects.exists()


def test_the_estimate_counts_games_and_suggests_short_ones():
    def estimate(kind, players, **terms):
        body = {"format": kind, "players": players, "turn_seconds": 30, **terms}
        return ok(Caller().post("tournament-lengths/", body))

    counts = [estimate("knockout", 7), estimate("league", 5), estimate("swiss", 12, seats=4)]
    assert [(one["rounds"], one["games"]) for one in counts] == [(3, 6), (5, 10), (4, 12)]
    assert "three hands" in counts[0]["detail"]
    assert estimate("knockout", 7, preset="corta")["seconds"] < counts[0]["seconds"] / 2


def test_a_token_that_only_reads_is_not_shown_what_writes_on_a_pad():
    cup = Cup(in_person=True, names="Ana, Luis").start()
    token = ok(cup.organiser.post("me/tokens/", {"scopes": ["read"]}), 201)["token"]
    [table] = Caller(token).read_all(f"{cup.path}pairings/")
    assert table["pad"]
    assert table.keys().isdisjoint({"pad_key", "table_url"})
