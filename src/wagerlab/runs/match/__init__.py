"""Higher or Lower as a match: a player's chances against the computer or a score."""
