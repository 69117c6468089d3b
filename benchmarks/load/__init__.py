"""The installed bot under load, against the loopback Discord. See docs/performance.md."""
