"""Measuring the engine: matches, their statistics, the bench and tactics."""
