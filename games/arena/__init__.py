"""Plays bots against each other, with no database. docs/bots.md describes the command."""
