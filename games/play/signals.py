from django.dispatch import Signal

# Sent with `table`, inside the transaction that deals the first hand of a series.
series_started = Signal()

# Sent with `table`, inside the transaction that finishes the game. For a series it is sent once,
# with the table's own game.
game_finished = Signal()

# The same for a game or an open table that is cancelled.
game_cancelled = Signal()
# Sent with `games`, which this transaction holds and may finish. Receivers lock what they would
# write on `game_finished`.
games_locked = Signal()
