"""The search for the least bankroll that is safe enough."""
