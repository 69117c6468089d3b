"""The daily reminder: one DM a day, for those who ask for it."""
