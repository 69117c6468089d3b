"""Running an event, and taking part in one."""
