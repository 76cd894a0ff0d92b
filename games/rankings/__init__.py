"""Ratings, leaderboards and statistics. It hears that a game has finished."""
