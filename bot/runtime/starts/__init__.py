"""Reading when something starts, as people write it."""
