"""Tells people what happened: on the site, by mail, by push and by webhook. Knows no game."""
