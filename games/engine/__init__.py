"""The rules of Chinchón in plain Python: immutable, with no clock, database or randomness.

This file imports nothing, so that a bot can import the view without getting the state.
"""
