"""What the apps above hear about people. Each is sent inside the transaction that does it."""

from django.dispatch import Signal

# `user`, before anything is erased. Receivers resign games and erase their own data.
account_closing = Signal()

# `guest`, `user`: a guest signed in to an existing account. Receivers move what is worth keeping
# to `user`; `guest` is closed straight afterwards.
guest_adopted = Signal()

# `user` has blocked `target`.
player_blocked = Signal()
