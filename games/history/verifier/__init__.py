"""The record of a game, and `chinchon verify`. Plain Python: no Django and no database."""
