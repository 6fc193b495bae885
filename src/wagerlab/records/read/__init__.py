"""Reading recorded spins from the files that people keep them in."""
