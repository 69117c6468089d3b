"""The self-test for admins, and the welcome in a new server."""
