"""Reads from a finished game's log how each person played."""

from games.models import LoggedEvent
from games.play.tables import Table
from games.rankings.models import Performance


def record_performances(table: Table) -> None:
    tallies = [Performance(seat=seat) for seat in table.seats]
    log = LoggedEvent.objects.filter(
        game=table.game, type__in=["showdown", "resigned", "timed_out"]
    )
    had_a_showdown = False
    for kind, event in log.order_by("number").values_list("type", "data__public"):
        if kind != "showdown":
            if not had_a_showdown and (kind == "resigned" or event["forfeit"]):
                tallies[event["seat"]].left_early = True
            continue
        had_a_showdown = True
        closer = tallies[event["closer"]]
        closer.closes += 1
        closer.chinchones += event["chinchon"]
        closer.clean_closes += not (event["chinchon"] or event["players"][0]["loose"])
        for shown in event["players"] if event["scored"] else ():
            tallies[shown["seat"]].hands += 1
            tallies[shown["seat"]].points += shown["points"]
    Performance.objects.bulk_create(tally for tally in tallies if tally.seat.user_id)
