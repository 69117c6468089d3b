"""What is kept of finished games: results, ratings, leaderboards, stats and exports."""
