"""Each game as the engine sees it."""
