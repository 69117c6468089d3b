"""Cribbage Square on Discord: the panel, the daily post and the review."""
