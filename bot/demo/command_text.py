"""A slash command typed as one line: `/cribbage discard Ah 5c`, or `/cribbage start computer:easy`."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple


class Mistyped(Exception):
    """A command could not be read. The message says what to type instead."""


class Choice(NamedTuple):
    typed: str
    value: Any
    # What the list shows, if that is not what is typed.
    label: str = ""


class CommandOption(NamedTuple):
    name: str
    description: str = ""
    required: bool = False
    # None takes any text, or any whole number.
    choices: Sequence[Choice] | None = None
    numeric: bool = False
    autocomplete: bool = False
    upload: bool = False


class Command(NamedTuple):
    name: str
    description: str = ""
    options: Sequence[CommandOption] = ()


_MARKER = re.compile(r"(?<!\S)([a-z_-]+) ?:(?!//)\s*", re.IGNORECASE)
_YES_OR_NO = {"yes": "true", "on": "true", "no": "false", "off": "false"}


def read_command(text: str, commands: Sequence[Command]) -> tuple[Command, dict[str, Any]]:
    command, rest = find_command(text, commands)
    values = read_options(command, rest)
    for option in command.options:
        if option.required and option.name not in values:
            raise Mistyped(f"Add {option.name}: {option.description}")
    return command, values


def find_command(text: str, commands: Sequence[Command]) -> tuple[Command, str]:
    """The command, and what follows its name. The slash and `cribbage` may be left out."""
    text = text.strip(" \t\n`").lstrip("/ ")
    for line in (text, f"cribbage {text}"):
        for command in commands:
            if match := re.match(r"\s+".join(command.name.split()) + r"(\s+|$)", line, re.IGNORECASE):
                return command, line[match.end() :]
    words = text.lower().split()
    names = {
        form: command.name
        for command in commands
        for form in (command.name, command.name.removeprefix("cribbage "))
    }
    near = [name for size in (2, 1) for name in get_close_matches(" ".join(words[:size]), names, 1, 0.8)]
    advice = f"Did you mean /{names[near[0]]}?" if near else "Tap / to see them."
    raise Mistyped(f"That is not a command that you can use here. {advice}")


def split_options(command: Command, text: str) -> tuple[str, list[tuple[CommandOption, str]]]:
    """The words before any `name:`, then each named option with its text."""
    options = {option.name: option for option in command.options}
    pieces: list[str] = []
    named: list[CommandOption] = []
    done = 0
    for match in _MARKER.finditer(text):
        name = match[1].lower().replace("-", "_")
        if name in options:
            pieces.append(text[done : match.start()])
            named.append(options[name])
            done = match.end()
        elif near := get_close_matches(name, options, 1, 0.8):
            raise Mistyped(f"/{command.name} has no option {match[1]}. Did you mean {near[0]}?")
    loose, *texts = *pieces, text[done:]
    return loose, list(zip(named, texts, strict=True))


def read_options(command: Command, text: str) -> dict[str, Any]:
    loose, named = split_options(command, text)
    words = loose.split()
    values: dict[str, Any] = {}
    for option, given in named:
        if option.name in values:
            raise Mistyped(f"{option.name} is there twice. Keep one.")
        if not given.strip():
            continue
        if not (taken := _take(option, given.split())):
            raise Mistyped(f"{option.name} must be {_wanted(option)}, not “{given.strip()}”.")
        values[option.name], left = taken
        words += left
    while words:
        free = [option for option in command.options if option.name not in values]
        # `start easy` names a choice, wherever its option stands. Free text is taken only if it is next.
        fitting = (
            option for option in free if option.choices is not None or option.numeric or option is free[0]
        )
        found = next(((option, taken) for option in fitting if (taken := _take(option, words))), None)
        if not found:
            advice = f"Its options are {_listed(option.name for option in command.options)}."
            raise Mistyped(
                f"/{command.name} cannot use “{words[0]}”. {advice if command.options else 'Send it alone.'}"
            )
        values[found[0].name], words = found[1]
    return values


def plain(text: str) -> str:
    return re.sub(r"[@#'’\"“”]", "", text).replace("-", " ").casefold().strip()


def _take(option: CommandOption, words: list[str]) -> tuple[Any, list[str]] | None:
    """The option's value from the first of these words, and the words that are left."""
    if option.choices is not None:
        for size in range(min(len(words), 24), 0, -1):
            said = plain(" ".join(words[:size]))
            for choice in option.choices:
                if plain(choice.typed) in (said, _YES_OR_NO.get(said)) or plain(choice.label) == said != "":
                    return choice.value, words[size:]
        return None
    if option.numeric:
        return (int(words[0]), words[1:]) if re.fullmatch(r"[-+]?\d{1,15}", words[0]) else None
    return " ".join(words), []


def _wanted(option: CommandOption) -> str:
    if option.upload:
        return "a file, picked with “Choose a file”"
    if option.choices is None:
        return "a whole number"
    return f"one of {_listed(choice.typed for choice in option.choices)}"


def _listed(words: Iterable[str]) -> str:
    return ", ".join(words)
