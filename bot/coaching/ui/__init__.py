"""The screens of the coach, the drills and the progress page."""
