"""The drills and the progress page. All are private."""
