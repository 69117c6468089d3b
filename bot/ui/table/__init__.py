"""The table game on Discord: its screens, and the keeping of them up to date."""
