"""Drills, and the reviews of finished games that show a player's progress."""
