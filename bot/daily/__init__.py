"""Each server's days, the challenges that a day has, and the post."""
