"""A State as JSON and back. The rules are stored apart, and the seed is no part of it."""

from collections.abc import Mapping
from typing import Any

from .cards import Card, codes, mask_of, optional_code, parse_card, parse_cards
from .rules import Rules
from .showdown import Showdown
from .standings import Result, Standings
from .state import State

FORMAT = 1


def to_snapshot(state: State) -> dict[str, Any]:
    standings, result = state.standings, state.standings.result
    return {
        "format": FORMAT,
        "totals": list(standings.totals),
        "reentries_used": list(standings.reentries_used),
        "over_in_hand": list(standings.over_in_hand),
        "left": list(standings.left),
        "dealer": standings.dealer,
        "hand_number": standings.hand_number,
        "hands_scored": standings.hands_scored,
        "void_hands_in_a_row": standings.void_hands_in_a_row,
        "result": result.to_dict() if result else None,
        "hands": [codes(hand) for hand in state.hands],
        "picked": [codes(cards) for cards in state.picked],
        "stock": codes(state.stock),
        "discards": codes(state.discards),
        "face_down": optional_code(state.face_down),
        "status": state.status,
        "turn": state.turn,
        "phase": state.phase,
        "drawn": optional_code(state.drawn),
        "taken": optional_code(state.taken),
        "yet_to_play": list(state.yet_to_play),
        "turns_left": state.turns_left,
        "reshuffles": state.reshuffles,
        "turns_played": state.turns_played,
        "last_showdown": state.last_showdown.to_dict() if state.last_showdown else None,
    }


def from_snapshot(rules: Rules, data: Mapping[str, Any]) -> State:
    if data["format"] != FORMAT:
        raise ValueError(f"unknown snapshot format {data['format']!r}")
    standings = Standings(
        totals=tuple(data["totals"]),
        reentries_used=tuple(data["reentries_used"]),
        over_in_hand=tuple(data["over_in_hand"]),
        left=tuple(data["left"]),
        dealer=data["dealer"],
        hand_number=data["hand_number"],
        hands_scored=data["hands_scored"],
        void_hands_in_a_row=data["void_hands_in_a_row"],
        result=Result.from_dict(data["result"]) if data["result"] else None,
    )
    return State(
        rules=rules,
        standings=standings,
        hands=tuple(mask_of(parse_cards(hand)) for hand in data["hands"]),
        picked=tuple(mask_of(parse_cards(cards)) for cards in data["picked"]),
        stock=parse_cards(data["stock"]),
        discards=parse_cards(data["discards"]),
        face_down=_optional_card(data["face_down"]),
        status=data["status"],
        turn=data["turn"],
        phase=data["phase"],
        drawn=_optional_card(data["drawn"]),
        taken=_optional_card(data["taken"]),
        yet_to_play=tuple(data["yet_to_play"]),
        turns_left=data["turns_left"],
        reshuffles=data["reshuffles"],
        turns_played=data["turns_played"],
        last_showdown=Showdown.from_dict(data["last_showdown"]) if data["last_showdown"] else None,
    )


def _optional_card(text: str | None) -> Card | None:
    return None if text is None else parse_card(text)
