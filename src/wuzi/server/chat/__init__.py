"""Chat between the players of an online game."""
