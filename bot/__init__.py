"""Cribbage in a Discord channel."""

from bot import aliases

aliases.install()
