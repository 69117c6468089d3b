"""Table games, from the lobby to the last peg."""
