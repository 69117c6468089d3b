"""The coach: advice, reviews of finished games, drills and progress."""
