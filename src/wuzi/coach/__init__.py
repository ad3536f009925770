"""Game review and puzzles, built from search results. The caller always runs the searches."""
