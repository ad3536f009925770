"""What makes the engine stronger: matches, benchmarks, self-play and training."""
