"""A person's own play at roulette, for the terminal and the browser."""
