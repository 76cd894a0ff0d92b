import pytest

from accounts.models import Report
from accounts.services import guests
from tests.support.callers import PASSWORD, Caller, ok, person, refusal
from tests.support.games import Match


@pytest.fixture
def match(ana, inigo):
    return Match(ana, inigo)


def say(caller, match, text):
    return ok(caller.post(f"{match.path}chat/", {"text": text}), 201)["id"]


def heard(caller, match, query=""):
    return [line["text"] for line in caller.read_all(f"{match.path}chat/{query}")]


def test_players_talk_and_the_game_does_not_change(match, ana, inigo):
    version = match.view()["version"]
    first = say(ana, match, "<script>alert(1)</script>")
    say(inigo, match, "=1+1")
    say(inigo, match, "  ¡Qué\n\tsuerte!\u202e ")
    assert heard(inigo, match) == ["<script>alert(1)</script>", "=1+1", "¡Qué suerte!"]
    assert heard(ana, match, f"?after={first}") == ["=1+1", "¡Qué suerte!"]
    assert match.view()["version"] == version


def test_nobody_else_reads_writes_or_reports(match, ana, inigo, stranger):
    line, private = say(ana, match, "hola"), Match(ana, inigo, private=True)
    for table, expected in [(match, (403, "not_a_player")), (private, (404, "not_found"))]:
        path = f"{table.path}chat/"
        assert refusal(stranger.get(path)) == expected
        assert refusal(stranger.post(path, {"text": "hola"})) == expected
        assert refusal(stranger.post(f"{path}{line}/report/")) == expected
        assert refusal(Caller().get(path)) == (401, "not_authenticated")
    for line_id in (line, 10**30):
        assert refusal(inigo.post(f"{private.path}chat/{line_id}/report/")) == (404, "not_found")


def test_a_line_has_a_length_and_a_rate(match, ana, settings):
    for text in ("", " \n", "\u200b", "\0", "x" * 301, None, ["x"]):
        assert refusal(ana.post(f"{match.path}chat/", {"text": text})) == (400, "invalid")
    settings.THROTTLE = True
    for _ in range(20):
        say(ana, match, "ñ" * 300)
    assert refusal(ana.post(f"{match.path}chat/", {"text": "x"})) == (429, "throttled")


def test_the_bookmark_moves_only_forward_and_not_past_the_end(match, ana, inigo):
    def seen_after(line):
        ok(inigo.put(f"{match.path}chat/seen/", {"line": line}), 204)
        return ok(inigo.get(f"{match.path}chat/"))["seen"]

    first, second = say(ana, match, "uno"), say(ana, match, "dos")
    assert [*map(seen_after, (0, first, second + 99, first))] == [0, first, second, second]


def test_a_mute_holds_at_every_table_until_it_is_lifted(match, ana, inigo):
    ok(inigo.put("players/ana/mute/"), 204)
    other = Match(ana, inigo)
    say(ana, other, "hola")
    assert (heard(inigo, other), heard(ana, other)) == ([], ["hola"])
    assert [ok(one.get(f"{match.path}chat/"))["muted"] for one in (inigo, ana)] == [["Ana"], []]
    assert [row["username"] for row in inigo.read_all("me/muted/")] == ["Ana"]
    ok(inigo.delete("players/ana/mute/"), 204)
    assert heard(inigo, other) == ["hola"]
    assert refusal(ana.put("players/ana/mute/")) == (422, "own_account")


def test_a_blocked_player_cannot_write_to_me(match, ana, inigo, stranger):
    three = Match(ana, inigo, stranger)
    ok(inigo.put("players/Ana/block/"), 204)
    assert refusal(ana.post(f"{match.path}chat/", {"text": "hola"})) == (403, "blocked")
    say(ana, three, "hola")
    assert (heard(inigo, three), heard(stranger, three)) == ([], ["hola"])


def test_a_report_quotes_the_stored_line_even_after_its_author_blocks_me(match, ana, inigo):
    line = say(ana, match, "tramposo")
    ok(ana.put("players/Íñigo/block/"), 204)
    assert heard(inigo, match) == ["tramposo"]
    ok(inigo.post(f"{match.path}chat/{line}/report/", {"quote": "something worse"}), 201)
    assert list(Report.objects.values_list("reporter", "target", "game", "quote", "reason")) == [
        (inigo.user.pk, ana.user.pk, match.id, "tramposo", "abuse")
    ]


def test_my_lines_are_exported_and_go_with_my_account(match, ana, inigo):
    say(ana, match, "mío")
    say(inigo, match, "suyo")
    ok(ana.put("players/Íñigo/mute/"), 204)
    exported = ok(ana.get("me/export/"))
    assert [(line["game"], line["text"]) for line in exported["chat"]] == [(match.id, "mío")]
    assert [row["username"] for row in exported["muted"]] == ["Íñigo"]
    ok(ana.post("me/deletion/", {"password": PASSWORD}), 204)
    assert heard(inigo, match) == ["suyo"]


def test_signing_in_keeps_a_guests_lines_and_sheds_no_mute(ana, inigo):
    guest = person(is_guest=True)
    match = Match(guest, inigo)
    say(guest, match, "hola")
    ok(inigo.put(f"players/{guest.username}/mute/"), 204)
    guests.adopt(guest.user, ana.user)
    assert [line["username"] for line in ana.read_all(f"{match.path}chat/")] == ["Ana"]
    assert heard(inigo, match) == []


def chat_notices(caller):
    return [row for row in caller.read_all("notifications/") if row["type"] == "chat"]


def test_a_line_by_correspondence_is_told_once_until_it_is_read(match, ana, inigo):
    ok(inigo.post("notifications/read/"))
    last = [say(ana, match, "secreto") for _ in range(3)][-1]
    (notice,) = chat_notices(inigo)
    assert (notice["players"], chat_notices(ana)) == (["Ana"], [])
    assert "secreto" not in str(notice)
    # Else its push would replace that of the turn.
    assert notice["url"].endswith(f"/games/{match.id}/?chat=1")
    assert ok(inigo.get("notifications/unread/"))["waiting"] == [match.id]

    ok(inigo.put(f"{match.path}chat/seen/", {"line": last}), 204)
    assert ok(inigo.get("notifications/unread/"))["count"] == 0
    say(ana, match, "otra")
    assert len(chat_notices(inigo)) == 2


def test_a_line_is_not_told_in_a_live_game_or_past_a_mute_or_a_block(ana, inigo):
    say(ana, Match(ana, inigo, turn_seconds=60), "hola")
    muter, blocker, blocked = person(), person(), person()
    tables = Match(ana, muter, blocker), Match(ana, blocked, inigo)
    ok(muter.put("players/ana/mute/"), 204)
    ok(blocker.put("players/ana/block/"), 204)
    ok(ana.put(f"players/{blocked.username}/block/"), 204)
    for table in tables:
        say(ana, table, "hola")
    assert [len(chat_notices(one)) for one in (muter, blocker, blocked, inigo)] == [0, 0, 0, 1]
