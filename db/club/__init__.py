"""The roster, and the cards that make its seasons."""
