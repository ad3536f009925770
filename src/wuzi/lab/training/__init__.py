"""Making weights and puzzles: self-play, samples, models and generations."""
