"""The rows of the dailies."""
