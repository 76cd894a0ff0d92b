from itertools import count

from chinchon_site.core.jobs import job
from games.clocks import deadlines, uptime

_beats = count()


@job(every_seconds=uptime.BEAT_SECONDS, queue="web")
def heartbeat() -> None:
    uptime.beat(starting=next(_beats) == 0)


@job(every_seconds=0.5, queue="clock")
def sweep_deadlines() -> None:
    deadlines.sweep()


@job(every_seconds=2, queue="deliveries")
def deliveries_heartbeat() -> None:
    uptime.beat_for_deliveries()
