"""The programs that are online, for people to challenge."""
