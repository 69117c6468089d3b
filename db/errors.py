"""What storage raises."""


class StorageError(Exception):
    """The database could not be opened, read or written. The message is fit for an operator."""
