from accounts.sockets import rechecks
from chinchon_site.core.jobs import job


@job(every_seconds=rechecks.RECHECK_SECONDS, queue="web")
def recheck_open_sockets() -> None:
    rechecks.recheck_all()
