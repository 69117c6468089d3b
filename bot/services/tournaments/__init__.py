"""Events: club nights and knockouts. Pairing, brackets and ranking are pure functions."""
