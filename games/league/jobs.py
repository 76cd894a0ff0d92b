from chinchon_site.core.jobs import job, wake
from games.league import draw


@job(every_seconds=30, queue="slow")
def draw_the_league() -> None:
    """One group a run, so that a long draw does not look like a stuck job to the health check."""
    if draw.step():
        wake("draw_the_league")
