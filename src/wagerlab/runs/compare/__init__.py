"""Comparing systems, and sweeping their options."""
