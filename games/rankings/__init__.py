"""Ratings, leaderboards and statistics, which the `game_finished` signal updates."""
