"""Cribbage Square and the daily discard."""
