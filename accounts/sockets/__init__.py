"""What every WebSocket shares: its caller, its cap, and following a numbered log."""
