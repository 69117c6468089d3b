"""The screens of the table game."""
