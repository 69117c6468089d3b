"""The home screen, its panels, the rules and the settings."""
