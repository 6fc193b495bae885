"""A system under a set-up: finding it, setting its parameters, and solving or simulating it."""
