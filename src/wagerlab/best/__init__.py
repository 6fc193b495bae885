"""Best play in both games. Importing this registers the systems `optimal` and `coach`, without NumPy."""

from wagerlab.best.cards import player as player
from wagerlab.best.roulette import optimal as optimal
