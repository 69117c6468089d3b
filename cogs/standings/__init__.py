"""Leaderboards, stats, reports and corrections."""
