"""What the apps above hear about people, inside the transaction that holds their accounts.

Receivers of one signal run in no particular order. The `pre_` signals are for `games` alone: it
takes every lock that the others may need, and settles the seats.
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
# `user` can no longer get in: suspended, or a guest who has given up their last key.
player_gone = Signal()
# `user` has blocked `target`.
player_blocked = Signal()
# `user` was saved with a time zone that may be new. Receivers move the times stored by the old one.
time_zone_saved = Signal()
