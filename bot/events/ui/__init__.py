"""What events say: their posts, each player's own panel, and their alerts."""
