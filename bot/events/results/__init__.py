"""Entering, reporting, correcting and exporting the results of an event's games."""
