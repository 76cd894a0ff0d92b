"""Plays bots against each other, with no database. See docs/programmer/bots.md."""
