"""Contests, in which everyone plays the same deals: the daily deals, duels and a club's."""
