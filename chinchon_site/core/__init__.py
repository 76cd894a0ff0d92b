"""What every app stands on. It imports none of them."""
