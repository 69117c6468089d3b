"""What players see: screens, wording, pictures and buttons."""
