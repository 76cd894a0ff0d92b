"""Django's sessions in the database, read by a prepared query: every call from a page reads one."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.auth.selectors import sessions_with_key


# Django looks for this name, and signs stored sessions with it.
class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        for session in sessions_with_key(self.session_key or ""):
            if session.expire_date > timezone.now():
                return session
        self._session_key = None
        return None
