"""Signals about accounts, for `games`. They are sent inside a transaction that locks the account.

Receivers of one signal run in no particular order. The `pre_` signals are for `games` alone: it
takes the locks that other receivers need, and resigns or moves the seats.
"""

from django.dispatch import Signal

# `user`. Receivers erase a batch of their own data, and return True if more is left. Both signals
# are then sent again, by a job, with the row already blank.
pre_account_closing = Signal()
account_closing = Signal()
# `guest`, `user`: a guest signed in to an existing account. Receivers move what is worth keeping
# to `user`; `guest` is closed straight afterwards. One may answer with a list of sentences that
# tell the person what could not be kept.
pre_guest_adopted = Signal()
guest_adopted = Signal()
# `guest`, `user`, outside any transaction. A receiver answers True if a game would be lost.
adoption_considered = Signal()
# `guest` has not been seen for a long time. A receiver answers True if they are still in a game.
pruning_considered = Signal()
# `user` may have signed up, been suspended or been let back. The row says which.
account_changed = Signal()
# `user` can no longer play: suspended, or a guest with no session, token or confirmed address.
player_gone = Signal()
# `user` has blocked `target`.
player_blocked = Signal()
# `user`'s time zone may have changed. Receivers recompute the times that depend on it.
time_zone_saved = Signal()
