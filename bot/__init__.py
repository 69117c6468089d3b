"""Cribbage in a Discord channel."""
