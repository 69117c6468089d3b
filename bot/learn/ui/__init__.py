"""The screens of the guided game."""
