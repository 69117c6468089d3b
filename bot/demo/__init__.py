"""The real bot on a simulated server, played in a browser."""
