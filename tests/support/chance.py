"""Stand-ins for the site's chance, so that a test sees the same on every run."""

import random
from functools import cache
from types import SimpleNamespace


def stand_ins(running_test):
    """For deals, draws, pictures and guests' names, by the path of what each replaces."""

    @cache
    def stream(test, purpose):
        return random.Random(test + purpose)

    def for_guests():
        return stream(running_test(), " guests")

    return {
        "games.lobby.creation.new_seed": lambda: stream(running_test(), "").randbytes(32),
        # No stream: how often a tournament asks for one depends on timing.
        "games.tournaments.rounds.new_draw": lambda: random.Random(running_test()).getrandbits(64),
        "accounts.avatars.secrets": SimpleNamespace(
            choice=lambda names: stream(running_test(), " pictures").choice(names)
        ),
        "accounts.services.guests.secrets": SimpleNamespace(
            choice=lambda words: for_guests().choice(words),
            randbelow=lambda end: for_guests().randrange(end),
        ),
    }
