"""The coach, the drills and progress."""
