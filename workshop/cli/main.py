"""The entry point. Each command is a module with `add_arguments` and `run`."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from workshop import __version__
from workshop.base.errors import UserError

_COMMANDS = {
    "stats": "stats",
    "curve": "curve",
    "hit": "hit",
    "odds": "odds",
    "fight": "fight",
    "optimize": "optimize",
    "repair": "repair",
    "export": "export",
    "import": "import_table",
}
"""Each command's module. Only the one that is asked for is imported, so that it starts sooner."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message} (see {self.prog} --help)")


def _write_utf8() -> None:
    """A pipe or file gets UTF-8 whatever the code page. A terminal keeps its encoding, and escapes what it lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports a write to a closed pipe as EINVAL."""
    return isinstance(error, BrokenPipeError) or (error.errno == errno.EINVAL and not error.filename)


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command, and returns the exit code: 2 for a mistake of the user."""
    parser = _Parser(prog="armor", description="The rule core of Armor Workshop, on the command line.")
    parser.add_argument("--version", action="version", version=f"Armor Workshop {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    words = list(sys.argv[1:] if arguments is None else arguments)
    for name in words[:1] if words and words[0] in _COMMANDS else _COMMANDS:
        module = import_module(f"workshop.cli.{_COMMANDS[name]}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    _write_utf8()
    try:
        options = parser.parse_args(words)
        options.run(options)
        sys.stdout.flush()
    except UserError as error:
        print(f"armor: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        # Python would flush the rest at exit, and fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not _is_closed_pipe(error):
            print(f"armor: {error.filename or 'the output'}: {error.strerror}", file=sys.stderr)
            return 2
    except KeyboardInterrupt:
        return 130
    return 0
