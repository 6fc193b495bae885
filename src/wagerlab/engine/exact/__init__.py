"""Exact analysis: following the probability of every way that a session can go."""
