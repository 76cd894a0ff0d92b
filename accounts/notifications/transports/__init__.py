"""Each transport has one `prepare(parcel)`, which gives a function that only sends."""
