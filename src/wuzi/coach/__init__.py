"""Review and puzzles, made from what the engine finds. Nothing here searches by itself."""
