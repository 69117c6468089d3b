"""The text of a file that someone saved: a game's record, or a club's cards."""


def text_of(data: bytes) -> str | None:
    """Decode UTF-8, UTF-16 with its mark, Windows-1252 or Mac Roman. None if the data is not text."""
    from ftfy import guess_bytes  # Most runs read no file.

    try:
        text = guess_bytes(data)[0].removeprefix("\ufeff")
    except UnicodeDecodeError:
        return None
    # Text has the odd NUL at most, where a picture or a program is full of them.
    return text if text.count("\0") * 20 <= len(text) else None
