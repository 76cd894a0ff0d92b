from django.contrib.sessions.backends.db import SessionStore

from accounts.services.jobs import HOUR
from chinchon_site.core.jobs import job
from chinchon_site.core.transactions import write_transaction


@job(every_seconds=HOUR, queue="slow")
def forget_expired_sessions() -> None:
    with write_transaction():
        SessionStore.clear_expired()
