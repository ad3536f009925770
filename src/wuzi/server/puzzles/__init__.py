"""Solving puzzles, and the rating that a solver earns by it."""
