"""`cribbage-bot`. Only the chosen subcommand is imported, so `score` and `engine` never load discord."""

import argparse
import codecs
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from bot.runtime.errors import Failure

# Each is a module of this package with `configure(parser)` and `main(args)`.
COMMANDS = {
    "run": "connect to Discord and play",
    "demo": "try the bot in your browser, with no token",
    "check": "test the settings, database and commands without connecting",
    "backup": "copy the database, even while the bot runs, or restore a copy",
    "health": "say whether the running bot is well",
    "ban": "shut a person or a server out of the bot",
    "unban": "let a banned person or server back in",
    "reports": "list what players have reported, or close a report",
    "stats": "count servers, players, games and searches by day and week",
    "score": "count a hand",
    "advise": "rank the discards from a hand",
    "replay": "narrate and verify game records",
    "engine": "play through a line protocol on standard input",
}

# What a shell reports for a program ended by these signals.
INTERRUPTED = 130
PIPE_CLOSED = 141

_PLAIN = {"♠": "S", "♥": "H", "♦": "D", "♣": "C", "–": "-", "—": "-", "−": "-", "×": "x", "·": "-", "’": "'"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See `{self.prog} --help`.\n")


def main(argv: Sequence[str] | None = None) -> int:
    _spell_out_missing_symbols()
    try:
        try:
            return _dispatch(list(sys.argv[1:] if argv is None else argv))
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return PIPE_CLOSED
    except (Failure, OSError) as failure:
        if isinstance(failure, OSError):
            _drop_output()
        print("cribbage-bot:", *str(failure).splitlines(), file=sys.stderr)
        return 1


def _dispatch(words: list[str]) -> int:
    parser = _Parser(prog="cribbage-bot", description="Cribbage in a Discord channel.")
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    choices = parser.add_subparsers(title="commands", metavar="COMMAND")
    parsers = {name: choices.add_parser(name, help=text, description=text) for name, text in COMMANDS.items()}
    if words and words[0] in COMMANDS:
        command = import_module(f"bot.cli.{words[0]}")
        command.configure(parsers[words[0]])
        status: int = command.main(parsers[words[0]].parse_args(words[1:]))
        return status
    if parser.parse_args(words).version:
        print("cribbage-bot", import_module("importlib.metadata").version("cribbage-bot"))
    else:
        parser.print_help()
    return 0


def _drop_output() -> None:
    """Discard output that cannot be written, or Python would complain again when it flushes on exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _spell_out_missing_symbols() -> None:
    """Print 10H for 10♥ on a terminal that has no suit symbols."""

    def respell(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return "".join(_PLAIN.get(symbol, "?") for symbol in error.object[error.start : error.end]), error.end

    codecs.register_error("cribbage-plain", respell)
    for stream, errors in (
        (sys.stdin, "replace"),
        (sys.stdout, "cribbage-plain"),
        (sys.stderr, "cribbage-plain"),
    ):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
