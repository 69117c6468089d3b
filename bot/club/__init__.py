"""A club's roster, its cards and its seasons."""
