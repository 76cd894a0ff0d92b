"""A game before its first card: creating, joining, leaving and listing."""
