from django.dispatch import Signal

# Sent with `table`, inside the transaction that finishes the game. Not for a cancelled one.
game_finished = Signal()
