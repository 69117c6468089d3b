"""Reading `.env` as editors really save it. No message quotes a value, which could be the token."""

import io
import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path

import webencodings
from dotenv.parser import Binding, parse_stream

from bot.runtime.errors import Failure

MAX_BYTES = 64 * 1024

_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2060\ufeff\x1a]")
_QUOTES = "\"'`“”‘’„«»"
_COMMENTED = re.compile(rf"([{_QUOTES}].*?[{_QUOTES}]|(?![{_QUOTES}]).*?)(?:^|\s+)#")


def read_env_file(path: Path, names: Collection[str]) -> dict[str, str]:
    """The values that the file gives to `names`. Other programs' settings are passed over."""
    values: dict[str, str] = {}
    # A folder of this name is somebody's virtual environment.
    text = read_text(path, path.name) if path.exists() and not path.is_dir() else ""
    for binding in parse_stream(io.StringIO(text, newline=None)):
        if binding.key is None and not binding.error:
            continue
        where = f"{path.name} line {_line(binding)}"
        if binding.key is None or binding.value is None:
            raise Failure(f"{where} is not NAME=value. Look for a missing = or an unclosed quote.")
        name = binding.key.upper()
        if name not in names:
            _refuse_misspelling(name, names, where)
        elif value := tidy(binding.value):
            if "\ufffd" in value:
                raise Failure(f"{where} is not UTF-8 text. Save the file as UTF-8.")
            if values.setdefault(name, value) != value:
                raise Failure(f"{where} sets {name} a second time, to another value. Keep one of them.")
    return values


def tidy(value: str) -> str:
    """Strip the spaces and quotes that come with pasting, or that Docker's `--env-file` leaves on."""
    value = _INVISIBLE.sub("", value).strip()
    if len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES:
        value = value[1:-1].strip()
    return value


def uncommented(value: str) -> str:
    """Strip the comment that Docker's `--env-file` leaves on. A # inside quotes or a word starts none.

    >>> uncommented("1.5  # seconds"), uncommented("club#2.db")
    ('1.5', 'club#2.db')
    """
    found = _COMMENTED.match(value.strip())
    return tidy(found[1] if found else value)


def read_text(path: Path, called: str) -> str:
    """A small file of settings. Messages refer to it as `called`."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Failure(f"Cannot read {called}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise Failure(f"{called} is over {MAX_BYTES // 1024} kB. Check that it is the right file.")
    # Decode by the byte order mark, or else as UTF-8. A misread CRIBBAGE_DB would start a new database.
    text, _ = webencodings.decode(data, "utf-8", errors="replace")
    if "\0" in text or text.startswith("{\\rtf"):
        raise Failure(f"{called} is not plain text. Save it as plain text, in UTF-8.")
    return _INVISIBLE.sub("", text)


def _line(binding: Binding) -> int:
    """A setting's line number. The parser's own is that of the blank lines before it."""
    text = binding.original.string
    return binding.original.line + text[: len(text) - len(text.lstrip())].count("\n")


def _refuse_misspelling(name: str, names: Collection[str], where: str) -> None:
    """Refuse a name that is nearly a setting's. A misspelt CRIBBAGE_DB would start on an empty database."""
    # A spare token kept as DISCORD_TOKEN_LIVE is no misspelling of DISCORD_TOKEN_FILE.
    near = get_close_matches(name, [each for each in names if not each.endswith("_FILE")], n=1, cutoff=0.85)
    if near or name.startswith("CRIBBAGE_"):
        advice = f"Did you mean {near[0]}?" if near else f"The settings are {', '.join(names)}."
        raise Failure(f"{where} names a setting that does not exist. {advice}")
