"""What each message says, by feature."""
