"""`chinchon`, but a request may name its table's seed, so that no test depends on a lucky deal.

A tournament's breaks are short, too.
"""

import hashlib
import secrets
import sys
import threading
from datetime import timedelta
from pathlib import Path

from django.core.signals import request_started

_request = threading.local()


def new_seed():
    name = getattr(_request, "seed_name", None)
    return hashlib.sha256(name.encode()).digest() if name else secrets.token_bytes(32)


def note_seed_name(environ, **kwargs):
    from games.lobby import creation
    from games.tournaments import rounds

    creation.new_seed = new_seed
    rounds.BREAK = timedelta(seconds=2)
    _request.seed_name = environ.get("HTTP_X_TEST_SEED")


# In place of this folder, whose games.py would hide the project's package.
sys.path[0] = str(Path(__file__).resolve().parents[2])

if __name__ == "__main__":
    from django.contrib.auth.hashers import Argon2PasswordHasher as Hasher

    from chinchon_site.cli import main

    Hasher.memory_cost, Hasher.parallelism = 8, 1  # Tests open thousands of accounts.

    request_started.connect(note_seed_name)
    main()
