"""Playing a system file: what it states, its readable player, and its program for the compiled engine."""
