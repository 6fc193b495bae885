"""Playing many sessions: the compiled kernels, the plain loop and the statistics of a sample."""
