"""The text of a file that someone saved: a game's record, or a club's cards."""

# What editors and spreadsheets write. A longer list only adds wrong guesses.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252"]


def text_of(data: bytes) -> str | None:
    """Without its byte order mark. None if it is not text."""
    import charset_normalizer  # It takes 2.6 MB, and most runs read no file.

    best = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS).best()
    return None if best is None else str(best)
