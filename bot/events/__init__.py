"""Events: club nights, knockouts and duplicates."""
