"""Starting and playing a game."""
