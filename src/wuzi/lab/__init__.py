"""Tools for improving the engine: matches, benchmarks, self-play and training."""
