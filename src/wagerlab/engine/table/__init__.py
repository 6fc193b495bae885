"""The table of a player's states, filled by copying the player and probing one round at a time."""
