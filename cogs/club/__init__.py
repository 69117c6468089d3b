"""`/cribbage-club`, and its buttons."""
