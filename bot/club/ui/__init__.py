"""The club's screens."""
