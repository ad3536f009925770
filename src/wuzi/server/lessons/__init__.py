"""The beginners' course, and each user's progress in it."""
