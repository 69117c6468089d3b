"""The way in: help, and a person's own settings."""
