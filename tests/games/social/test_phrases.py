import pytest

from games.social.phrases import PHRASES
from tests.support.callers import ok, refusal
from tests.support.games import Match
from tests.support.moderation import new_moderator, sanction

pytestmark = pytest.mark.sqlite


@pytest.fixture
def chat(ana, inigo):
    return f"{Match(ana, inigo).path}chat/"


@pytest.mark.parametrize(
    ("language", "text"), [("en", "Well played!"), ("es", "¡Bien jugado!"), ("es-ar", "¡Bien ahí!")]
)
def test_a_phrase_is_read_in_the_readers_language(chat, ana, inigo, language, text):
    ok(ana.post(chat, {"phrase": "well_played"}), 201)
    ok(ana.post(chat, {"text": "Well played!"}), 201)
    lines = ok(inigo.get(chat, headers={"Accept-Language": language}))["results"]
    heard = [(line["phrase"], line["text"]) for line in lines]
    assert heard == [("well_played", text), ("", "Well played!")]


def test_a_line_is_one_known_phrase_or_a_text(chat, ana):
    for body in ({}, {"phrase": ""}, {"phrase": "idiot"}, {"phrase": "oops", "text": "idiot"}):
        assert refusal(ana.post(chat, body)) == (400, "invalid")
    assert ana.read_all(chat) == []


def test_phrases_and_texts_share_one_rate(chat, ana, settings):
    settings.THROTTLE = True
    for body in [{"phrase": phrase} for phrase in PHRASES] + [{"text": "hola"}] * 8:
        ok(ana.post(chat, body), 201)
    assert refusal(ana.post(chat, {"phrase": "oops"})) == (429, "throttled")


def test_a_mute_a_block_and_a_ban_each_stop_a_phrase(chat, ana, inigo):
    ok(inigo.put("players/ana/mute/"), 204)
    ok(ana.post(chat, {"phrase": "laughter"}), 201)
    assert inigo.read_all(chat) == []
    ok(inigo.put("players/ana/block/"), 204)
    assert refusal(ana.post(chat, {"phrase": "laughter"}))[1] == "blocked"
    sanction(new_moderator(), ana, "chat")
    assert refusal(ana.post(chat, {"phrase": "laughter"}))[1] == "banned"


def test_a_report_and_the_export_have_its_words(chat, ana, inigo):
    line = ok(ana.post(chat, {"phrase": "laughter"}), 201)
    ok(inigo.post(f"{chat}{line['id']}/report/"), 201)
    assert [report["quote"] for report in ok(inigo.get("me/export/"))["reports"]] == ["😂"]
    assert [line["text"] for line in ok(ana.get("me/export/"))["chat"]] == ["😂"]
