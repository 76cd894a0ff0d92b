"""Who meets whom, and who ranks where. Plain Python, so a child process can run it."""
