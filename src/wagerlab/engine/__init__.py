"""Exploring a player's states, simulating them and solving them exactly. Knows neither game."""
