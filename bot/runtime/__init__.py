"""What every service runs on: clocks, background tasks, throttles and worker processes."""
