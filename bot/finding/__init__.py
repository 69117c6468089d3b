"""The open club: finding an opponent among everyone who has joined it."""
