import threading

from django.contrib.auth.hashers import Argon2PasswordHasher

_lock = threading.Lock()


class OneAtATime(Argon2PasswordHasher):
    """Each Argon2 hash takes 100 MB and releases the GIL, so without a lock they would pile up."""

    def encode(self, password: str, salt: str) -> str:
        with _lock:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _lock:
            return super().verify(password, encoded)
