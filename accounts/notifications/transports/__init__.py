"""Each transport has one `prepare(message)`, which gives a function that only sends."""
