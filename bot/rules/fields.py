"""Reading a record's JSON, with a plain message for whatever is missing or of the wrong kind."""

import json
import re
from enum import StrEnum
from typing import Any, TypeVar

from bot.rules.decoding import text_of
from bot.rules.errors import BadRecord

MAX_BYTES = 256 * 1024
MAX_NESTING = 12

_T = TypeVar("_T")
_E = TypeVar("_E", bound=StrEnum)
_KINDS = {
    int: "a whole number",
    str: "text in quotes",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]')


class Fields:
    """One JSON object of a record."""

    def __init__(self, value: object, what: str) -> None:
        self._values: dict[str, Any] = _typed(value, dict, what)

    @classmethod
    def parse(cls, data: bytes | str) -> "Fields":
        if len(data) > MAX_BYTES:
            raise BadRecord(
                f"A record may be at most {MAX_BYTES // 1024} kB. Check that this is the right file."
            )
        if (text := data if isinstance(data, str) else text_of(data)) is None:
            raise BadRecord(
                "I can't read this as text. Save it as UTF-8, or get it again with /cribbage export."
            )
        if not text.strip():
            raise BadRecord("The file is empty. Get the record again with /cribbage export.")
        _check_nesting(text)
        try:
            value = json.loads(text, object_pairs_hook=_without_repeats)
        except json.JSONDecodeError as error:
            raise BadRecord(
                f"This is not valid JSON (line {error.lineno}, column {error.colno}: {error.msg}). "
                "Fix that, or get the record again with /cribbage export."
            ) from None
        except BadRecord:
            raise
        except ValueError:
            raise BadRecord("A number in the record is far too long.") from None
        return cls(value, "The record")

    def optional(self, name: str, kind: type[_T]) -> _T | None:
        value = self._values.get(name)
        return None if value is None else _typed(value, kind, f'"{name}"')

    def get(self, name: str, kind: type[_T]) -> _T:
        if (value := self.optional(name, kind)) is None:
            raise BadRecord(f'"{name}" is missing. It must be {_KINDS[kind]}.')
        return value

    def has(self, name: str) -> bool:
        return self._values.get(name) is not None

    def each(self, name: str, kind: type[_T]) -> list[_T]:
        """A field that is a list of one type, or an empty list if it is left out."""
        return [_typed(item, kind, f'Each of "{name}"') for item in self.optional(name, list) or []]

    def objects(self, name: str) -> list["Fields"]:
        return [Fields(item, name) for item in self.each(name, dict)]

    def choice(self, name: str, default: _E) -> _E:
        choices = type(default)
        text = (self.optional(name, str) or default).strip().lower()
        if text not in list(choices):
            raise BadRecord(f'"{name}" must be one of {", ".join(choices)}.')
        return choices(text)


def _typed(value: object, kind: type[_T], what: str) -> _T:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not kind:
        raise BadRecord(f"{what} must be {_KINDS[kind]}.")
    return value


def _check_nesting(text: str) -> None:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_NESTING:
            raise BadRecord(
                f"A record nests at most {MAX_NESTING} levels. Check that this is the right file."
            )


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, value in pairs:
        if name in values:
            raise BadRecord(f"{name[:30]!r} is given twice in one object. Remove one.")
        values[name] = value
    return values
