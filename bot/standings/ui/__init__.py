"""The screens of leaderboards and stats."""
