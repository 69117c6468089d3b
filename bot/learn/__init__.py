"""The guided game, for someone who has never played."""
