"""The rows of results, reports and leaderboards."""
