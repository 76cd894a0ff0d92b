"""`chinchon`, with its chance seeded by the running test, so that none depends on luck.

A request may name its table's seed itself. A tournament's breaks are short, too.
"""

import hashlib
import os
import sys
import threading
from datetime import timedelta
from functools import cache
from pathlib import Path
from unittest import mock

from django.core.signals import request_started

_request = threading.local()


@cache
def seed_the_site():
    from games.lobby import creation
    from games.tournaments import rounds
    from tests.support.chance import stand_ins

    for target, stand_in in stand_ins(Path(os.environ["RUNNING_TEST_FILE"]).read_text).items():
        mock.patch(target, stand_in).start()
    unnamed_seed = creation.new_seed

    def new_seed():
        if not (name := getattr(_request, "seed_name", None)):
            return unnamed_seed()
        _request.seed_name += "+"  # A series asks for one seed for each hand.
        return hashlib.sha256(name.encode()).digest()

    creation.new_seed = new_seed
    rounds.BREAK = timedelta(seconds=2)


def note_seed_name(scope, **kwargs):
    seed_the_site()
    _request.seed_name = dict(scope["headers"]).get(b"x-test-seed", b"").decode()


# In place of this folder, whose games.py would hide the project's package.
sys.path[0] = str(Path(__file__).resolve().parents[2])

if __name__ == "__main__":
    from django.contrib.auth.hashers import Argon2PasswordHasher as Hasher

    from chinchon_site.cli import main

    Hasher.memory_cost, Hasher.parallelism = 8, 1  # Tests open thousands of accounts.

    request_started.connect(note_seed_name)
    main()
