"""The rows of drills and reviews."""
