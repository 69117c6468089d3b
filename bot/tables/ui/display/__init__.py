"""Everywhere that a table is shown: its channel, its DMs and its private panels."""
