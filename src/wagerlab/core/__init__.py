"""What every layer shares: money, options, errors and the course of a session."""
