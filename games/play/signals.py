from django.dispatch import Signal

# Sent with `table`, inside the transaction that finishes the game.
game_finished = Signal()

# The same for a game or an open table that is cancelled.
game_cancelled = Signal()
# Sent with `games`, which this transaction holds and may finish. Receivers lock what they would
# write on `game_finished`.
games_locked = Signal()
