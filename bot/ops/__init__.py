"""Running the bot as a process: its settings file, lock, logs, health and metrics."""
