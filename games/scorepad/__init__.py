"""A score pad for a game played with real cards. It needs no account."""
