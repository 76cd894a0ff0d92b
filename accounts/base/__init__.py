"""What every app stands on. It lives here because `accounts` is the lowest package."""
