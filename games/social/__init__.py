"""Playing with friends: challenges, rematches, quick matches and chat."""
