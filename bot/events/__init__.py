"""Events: club nights, knockouts and duplicates. Pairing, brackets and ranking are pure functions."""
