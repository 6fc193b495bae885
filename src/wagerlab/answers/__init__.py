"""The objects that the public functions return: a result with its text, its charts and its report."""
