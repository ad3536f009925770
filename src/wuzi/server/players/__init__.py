"""A player across their games: the profile, the leaderboard, and leaving the site."""
