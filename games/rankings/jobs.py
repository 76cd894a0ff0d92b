from chinchon_site.core.jobs import job
from games.rankings import recomputation


@job(every_seconds=30, queue="slow")
def recompute_ratings() -> None:
    recomputation.run_if_due()
