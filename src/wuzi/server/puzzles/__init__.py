"""Solving puzzles against the engine."""
