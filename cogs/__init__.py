"""Slash commands and button handlers. Each is loaded by name, so nothing else may import one."""
