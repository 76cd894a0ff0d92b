"""The rules of Chinchón in plain Python: immutable, with no clock, database or randomness.

`game` says which moves are legal, `melds` what melds, `showdown` what a hand scores and `standings`
who is out. `rules` holds the house rules' values, and `table` the melds that lie on the table.

This file imports nothing, so that a bot can import the view without getting the state.
"""
