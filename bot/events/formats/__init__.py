"""The kinds of event: who plays whom, and who wins. Pairing, brackets and ranking are pure functions."""
