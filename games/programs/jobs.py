from chinchon_site.core.jobs import job
from games.programs import listeners


@job(every_seconds=listeners.NOTED_EVERY_SECONDS, queue="web")
def note_listening_programs() -> None:
    listeners.note_listeners()
