"""The people who play: their names and their preferences."""
