import pytest
from django.test import RequestFactory

from chinchon_site.core.idempotency import key_of
from tests.games.scorepad.helpers import Keeper
from tests.support.callers import ok
from tests.support.games import DRAW

BARE, QUOTED = r'a"b\c', r'"a\"b\\c"'


@pytest.mark.parametrize(
    ("sent", "key"),
    [(QUOTED, BARE), (' "a b" ', "a b"), ('"a";v=1', "a")]
    + [(odd, odd) for odd in (BARE, '"', '""', '"a', '"a"b"', r'"a\b"', '"ñ"', '"a", "b"')],
)
def test_only_a_well_formed_string_loses_its_quotes(sent, key):
    assert key_of(RequestFactory().get("/", headers={"Idempotency-Key": sent})) == key


def test_a_move_is_made_once_however_its_key_is_written(match):
    player = match.on_turn

    def draw(key):
        return ok(match.move(player, DRAW, headers={"Idempotency-Key": key}), 201)["version"]

    version = draw(QUOTED)
    assert draw(BARE) == draw(QUOTED) == version


def test_a_hand_is_written_once_however_its_key_is_written(db):
    keeper = Keeper()

    def write(key):
        return len(ok(keeper.send(key, points=[1, 2, 3]), 201)["hands"])

    assert write(QUOTED) == write(BARE) == 1
