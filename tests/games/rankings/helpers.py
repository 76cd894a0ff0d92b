from tests.support.callers import Caller, ok
from tests.support.games import DRAW, Match
from tests.support.rigging import give


def close_a_hand(match, cards="1c 2c 3c 4c 12o 12e 12b 7b", closer=None):
    """Plays the first round, and has a player close with these cards, on the last of them."""
    for _ in match.table.state.yet_to_play:
        match.pass_turn()
    while closer and match.on_turn is not closer:
        match.pass_turn()
    player = match.on_turn
    give(match, ok(match.move(player, DRAW), 201)["turn"], cards)
    return ok(match.move(player, {"type": "close", "card": cards.split()[-1]}), 201)


def rated_game(*by_place, **terms):
    """A rated game in which one hand is scored, and then the losers resign, the last one first."""
    match = Match(*by_place, **{"rated": True} | terms)
    close_a_hand(match)
    for loser in reversed(by_place[1:]):
        match.resign(loser)
    return match


def board(query=""):
    return Caller().read_all(f"rankings/?{query}")


def profile(player, viewer=None):
    return ok((viewer or Caller()).get(f"players/{player.username}/"))


def verdicts(match):
    return [row["verdict"] for row in match.players[0].read_all(f"{match.path}ratings/")]


def ranked(rows):
    return [(row["rank"], row["username"]) for row in rows]
