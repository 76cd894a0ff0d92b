"""Looking back: lists of games, score sheets, replays and records."""
