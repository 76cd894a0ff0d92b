"""A game in progress: moves, standing orders, bots' turns, and what a seat may know."""
