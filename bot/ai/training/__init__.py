"""Builds the expert's tables from the rules alone, by seeded self-play: `python -m bot.ai.training`."""
