"""Leaderboards and stats on Discord."""
