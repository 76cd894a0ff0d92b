"""Reads from a finished game's log, or a series' logs, how each person played."""

from collections import defaultdict

from games.models import LoggedEvent
from games.play.tables import Table
from games.rankings.models import Performance


def record_performances(table: Table) -> None:
    tallies = [Performance(seat=seat) for seat in table.seats]
    games = [hand.id for hand in table.series.hands] if table.series else [table.game.id]
    log = LoggedEvent.objects.filter(game__in=games, type__in=["showdown", "resigned", "timed_out"])
    left: defaultdict[str, set[int]] = defaultdict(set)
    # A player leaves all unfinished hands at once, so each hand's own log shows what they saw.
    saw_a_showdown: set[int] = set()
    for game, kind, event in log.order_by("number").values_list("game", "type", "data__public"):
        if kind != "showdown":
            if kind == "resigned" or event["forfeit"]:
                left[game].add(event["seat"])
            continue
        saw_a_showdown |= {seat.number for seat in table.seats} - left[game]
        closer = tallies[event["closer"]]
        closer.closes += 1
        closer.chinchones += event["chinchon"]
        closer.clean_closes += not (event["chinchon"] or event["players"][0]["loose"])
        for shown in event["players"] if event["scored"] else ():
            tallies[shown["seat"]].hands += 1
            tallies[shown["seat"]].points += shown["points"]
    for seat in set().union(*left.values()) - saw_a_showdown:
        tallies[seat].left_early = True
    Performance.objects.bulk_create(tally for tally in tallies if tally.seat.user_id)
