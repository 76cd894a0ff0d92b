"""The record of a game, and its check. Plain Python: no Django and no database."""
