"""What each kind of result says to people."""
