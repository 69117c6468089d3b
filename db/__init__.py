"""All SQL. Plain rows go in and out, and nothing here knows the rules or Discord."""

from db.database import Database, Row, Transaction, Writer, within
from db.errors import StorageError

__all__ = ["Database", "Row", "StorageError", "Transaction", "Writer", "within"]
