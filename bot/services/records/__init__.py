"""What is kept of finished games: ratings, leaderboards, stats and exports, and their erasure."""
