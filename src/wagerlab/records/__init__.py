"""Recorded spins: reading them, replaying them and testing the wheel."""
