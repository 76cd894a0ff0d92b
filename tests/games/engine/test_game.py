from dataclasses import replace

import pytest

from games.engine import game
from games.engine.cards import cards_in, code, codes, parse_card
from games.engine.moves import Close, Discard, Draw, Refusal, Resign
from games.engine.rules import build_rules
from games.engine.sight import view_of
from tests.games.engine.helpers import Table, mask

THREE_CLOSES = "1c 2c 3c 4c 5c 12o 12e 12b"
NO_THROW_BACK = build_rules(overrides={"throw_back": False})


def close(text):
    return Close(parse_card(text))


def refusal(table, move, seat=None):
    with pytest.raises(Refusal) as raised:
        table.play(move, seat)
    return raised.value.code


@pytest.mark.parametrize(("seats", "stock"), [(2, 25), (3, 18), (4, 11)])
def test_the_deal(seats, stock):
    table = Table(seats)
    assert table.event_types == ["started", "dealt"]
    assert (table.state.dealer, table.state.turn) == (seats - 1, 0)
    assert (table.view.card_counts, table.view.stock) == ((7,) * seats, stock)


def test_exactly_three_closes():
    moves = Table().arrange(THREE_CLOSES).view.to_dict()["legal_moves"]
    closes = {m["card"]: (m["points"], m["chinchon"]) for m in moves if m["type"] == "close"}
    assert closes == {"1c": (-10, False), "5c": (-10, False), "2c": (1, False)}
    assert len(moves) == 8 + 3


def test_with_three_players_the_fourth_turn_is_the_first_that_can_close():
    table = Table(3)
    assert [table.pass_turns(1).state.may_close for _ in range(3)] == [False, False, True]
    assert Table(3, build_rules(overrides={"close_in_first_round": True})).state.may_close


def test_the_bar_returns_with_each_hand():
    table = Table().arrange(THREE_CLOSES).play(close("1c"))
    assert table.event_types == ["closed", "showdown", "dealt"]
    assert not table.state.may_close


def test_the_bar_does_not_wait_for_a_player_who_left():
    assert Table(3).pass_turns(2).play(Resign(), 2).state.may_close
    assert not Table(3).pass_turns(2).play(Resign(), 0).state.may_close


def test_refusals_come_in_order():
    table = Table(2, NO_THROW_BACK).arrange("1c 2c 3c 4c 12o 12e 12b", top="5c")
    assert refusal(table, close("7o"), seat=1) == "not_your_turn"
    assert refusal(table, close("7o")) == "wrong_phase"
    table.play(Draw("discard"))
    assert refusal(table, Draw("stock")) == "wrong_phase"
    assert refusal(table, close("5c")) == "cannot_throw_back"
    assert refusal(table, Discard(parse_card("5c"))) == "cannot_throw_back"
    assert refusal(table, close("12o")) == "cannot_close"
    table.state = replace(table.state, yet_to_play=(1,))
    assert refusal(table, close("j1")) == "card_not_in_hand"
    assert refusal(table, close("5c")) == "too_early_to_close"
    assert refusal(table.play(Resign()), close("7o"), seat=1) == "game_not_playing"


def test_the_card_just_drawn_may_be_thrown():
    table = Table()
    top = table.view.discard_top
    assert table.play(Draw("discard")).view.to_dict()["discard_top"] is None
    assert table.play(Discard(top)).view.discard_top == top
    assert Table(2, NO_THROW_BACK).pass_turns(1).state.turn == 1


def test_an_empty_stock_is_refilled_when_the_turn_ends():
    table = Table(4).pass_turns(10).play(Draw("stock"))
    pile, card = table.state.discards, table.state.drawn
    assert table.state.stock == ()
    table.play(Discard(card))
    assert table.event_types == ["discarded", "reshuffled"]
    assert (table.state.discards, sorted(table.state.stock)) == ((card,), sorted(pile))


def test_the_deal_passes_over_those_who_went_out():
    table = Table(4).arrange(THREE_CLOSES, totals=(0, 100, 100, -200), dealer=0)
    table.state = replace(
        table.state,
        hands=(
            mask(THREE_CLOSES),
            mask("1o 3o 5o 7e 10e 2b 4b"),
            mask("2o 4o 6o 1e 3e 11b 7b"),
            mask("7o 10o 2e 4e 6e 1b 3b"),
        ),
    )
    state = table.play(close("1c")).state
    assert (state.hand_number, state.dealer, state.turn, len(state.stock)) == (2, 3, 0, 25)
    assert table.view.card_counts == (7, 0, 0, 7)
    assert refusal(table, Draw("stock"), seat=1) == "not_your_turn"
    assert refusal(table, Resign(), seat=1) == "not_your_turn"


def test_the_showdown_starts_at_the_closer():
    table = Table(3).arrange("1o 3o 5o 7e 10e 2b 4b", THREE_CLOSES).play(close("1c"))
    assert [player.seat for player in table.state.last_showdown.players] == [1, 2, 0]


def test_a_chinchon_wins_at_once_and_is_not_scored():
    table = Table(3).arrange("4e 5e 6e 7e 10e 11e 12e 1o", totals=(99, 5, -20)).play(close("1o"))
    assert table.event_types == ["closed", "showdown", "finished"]
    assert table.events[-1].public == {
        "winners": [0],
        "places": [1, 3, 2],
        "totals": [99, 5, -20],
        "reason": "chinchon",
    }
    assert (table.state.status, table.state.turn, table.state.hands_scored) == ("finished", None, 0)


def test_a_leaver_s_cards_go_under_the_stock_and_the_turn_goes_on():
    table = Table(3).play(Draw("stock"))
    before = table.state
    state = table.play(Resign(), seat=2).state
    assert state.stock[:-7] == before.stock
    assert tuple(sorted(state.stock[-7:])) == cards_in(before.hands[2])
    assert (state.turn, state.phase, state.turns_played) == (0, "discard", before.turns_played)
    assert state.places == (None, None, None)


def test_leaving_with_the_only_discard_turns_up_a_stock_card():
    table = Table(3).play(Draw("discard"))
    before = table.state
    state = table.play(Resign()).state
    assert table.events[0].public["turned_up"] == code(before.stock[0])
    assert (state.discards, len(state.stock)) == (before.stock[:1], 18 + 8 - 1)
    assert (state.turn, state.phase, state.turns_played) == (1, "draw", before.turns_played + 1)


def test_no_card_is_turned_up_while_another_player_is_about_to_discard():
    assert Table(3).play(Draw("discard")).play(Resign(), seat=1).state.discards == ()


def test_a_leaver_who_drew_the_last_card_refills_the_stock():
    table = Table(4).pass_turns(10).play(Draw("stock")).play(Resign())
    assert (table.event_types, len(table.state.stock)) == (["resigned"], 8)


def test_the_last_player_in_wins():
    table = Table().play(Resign(), seat=1)
    assert table.event_types == ["resigned", "finished"]
    assert (table.state.winners, table.state.places) == ((0,), (1, 2))


def test_a_timeout_changes_nothing_unless_it_forfeits():
    table = Table(3)
    state, events = game.time_out(table.state, 0, table.seed, forfeit=False)
    assert (state, events[0].public) == (table.state, {"seat": 0, "forfeit": False})
    with pytest.raises(Refusal, match="not_your_turn"):
        game.time_out(table.state, 1, table.seed, forfeit=True)
    state, events = game.time_out(table.state, 0, table.seed, forfeit=True)
    assert [event.type for event in events] == ["timed_out"]
    assert state == table.play(Resign()).state


def test_a_cancelled_game_has_no_winner():
    state, events = game.cancel(Table().state, "abandoned")
    assert (state.status, state.turn, state.winners) == ("cancelled", None, ())
    assert events[0].seen_by(None) == {"type": "cancelled", "reason": "abandoned"}
    assert view_of(state, 0).legal_moves == ()
    with pytest.raises(Refusal, match="game_not_playing"):
        game.cancel(state, "again")


def test_a_hand_is_void_after_30_turns_for_each_player_dealt_in():
    table = Table(3).play(Resign(), seat=2).pass_turns(89)
    assert table.state.hand_number == 1
    assert table.pass_turns(1).event_types == ["discarded", "hand_void", "dealt"]
    assert (table.state.hand_number, table.state.dealer, table.state.totals) == (2, 0, (0, 0, 0))
    assert table.pass_turns(120).event_types == ["discarded", "hand_void", "finished"]
    assert (table.state.winners, table.state.places) == ((0, 1), (1, 1, 3))


def test_a_player_sees_the_best_arrangement_of_their_own_cards():
    table = Table(2, build_rules("rioplatense")).arrange("3c j1 5c 10o 10e 12b 1e", top="10b")
    assert table.play(Draw("discard")).view.to_dict()["you"] == {
        "seat": 0,
        "hand": codes(table.state.hands[0]),
        "melds": [["10o", "10e", "10b"], ["3c", "j1", "5c"]],
        "loose": ["1e", "12b"],
        "loose_points": 13,
        "drawn": "10b",
    }
    assert view_of(table.state, 1).to_dict()["legal_moves"] == []
    spectator = view_of(table.state, None).to_dict()
    assert spectator["you"] is None
    assert "legal_moves" not in spectator


def test_a_starter_with_eight_cards_gets_the_one_that_would_be_turned_up():
    usual, table = Table(3), Table(3, build_rules(overrides={"starter_cards": 8}))
    extra = usual.state.discards[0]
    assert cards_in(table.state.hands[0]) == tuple(sorted([*cards_in(usual.state.hands[0]), extra]))
    assert (table.state.stock, table.state.discards) == (usual.state.stock, ())
    assert refusal(table, Draw("stock")) == "wrong_phase"
    assert table.play(Discard(extra)).state.hands == usual.state.hands


def test_without_throw_back_both_twins_are_barred():
    table = Table(2, replace(NO_THROW_BACK, decks=2)).arrange("5c 1o 3o 7e 10b 12o 12e", top="5c")
    table.play(Draw("discard"))
    assert refusal(table, Discard(parse_card("5c"))) == "cannot_throw_back"
    assert len(table.view.legal_moves) == 6
