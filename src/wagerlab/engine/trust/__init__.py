"""What makes a table safe to use: finding state outside the player, and checking against real play."""
