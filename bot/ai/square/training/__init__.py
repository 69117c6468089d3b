"""Builds the Cribbage Square tables. The bot never imports this, and only this needs numba."""
