"""Cribbage Square: practice games, and each server's daily challenge."""
