"""The screens of the daily challenges and their post."""
