"""Help, and a person's own settings."""
