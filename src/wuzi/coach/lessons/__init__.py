"""The beginners' course. The referee judges every answer, so it works before the engine does."""
