"""Compiling a system to a program for the rule kernel, which plays it just as `FilePlayer` does."""
