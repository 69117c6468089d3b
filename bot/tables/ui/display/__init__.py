"""Everywhere that a table is shown: its channel, its DMs and its private panels.

Each message has one owner, a `Surface`, which alone sends, edits and deletes it. Surfaces read their
`TableDisplay` and never change one another. When a message changes owner, the display hands it over.
"""
