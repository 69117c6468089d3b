"""The open club's command and buttons."""
