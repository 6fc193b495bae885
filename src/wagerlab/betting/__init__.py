"""Betting systems for roulette: the built-in progressions, and systems stated in files."""
