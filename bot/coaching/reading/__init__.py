"""Reading hands and positions as people type them, and saying what had to be assumed."""
