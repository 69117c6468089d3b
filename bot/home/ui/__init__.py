"""The screens of help and settings."""
