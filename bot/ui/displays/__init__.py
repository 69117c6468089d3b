"""Keeping each feature's lasting messages up to date."""
