from django.dispatch import Signal

# Sent with `table`, inside the transaction that finishes the game. Not for a cancelled one.
game_finished = Signal()

# Sent with `games`, which this transaction holds and may finish. Receivers lock what they would
# write on `game_finished`.
games_locked = Signal()
