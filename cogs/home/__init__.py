"""The home screen, and a person's own settings."""
