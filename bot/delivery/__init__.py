"""How a screen reaches Discord: replies, pacing and faults. Nothing here knows cribbage."""
