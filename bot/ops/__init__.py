"""Running the bot as a process: its settings file, lock, logs, health and metrics."""


class Failure(Exception):
    """Ends the command with status 1. The message is one line that says what to do next."""
