"""Clubs: groups of players with their own rules, tables and seasons."""
