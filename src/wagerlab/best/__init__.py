"""Best play in both games. Importing this registers the system `optimal`, and loads no NumPy."""

from wagerlab.best.roulette import optimal as optimal
