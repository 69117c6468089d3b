"""The rows of table games."""
