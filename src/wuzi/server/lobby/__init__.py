"""Finding an opponent, or a game to watch."""
