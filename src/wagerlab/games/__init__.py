"""The games: an entry in the registry for each, and the model through which the engine plays it."""
