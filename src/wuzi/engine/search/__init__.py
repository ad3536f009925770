"""The search as Python drives it: threads, iterative deepening and time."""
