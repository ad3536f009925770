"""The Python side of the search: threads, iterative deepening and time management."""
