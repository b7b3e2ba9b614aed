"""The trellis-memory command: its arguments, and how it reports a mistake."""

import argparse
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from memory_core.settings import TABLE
from sim import commands
from sim.errors import ExpectationError, UserError, printable
from sim.settings import PURPOSES


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    """Exits with 1 when a script or program fails, and with 2 for a mistake."""
    try:
        options, unknown = _parser().parse_known_args(argv)
        if unknown:
            flags = [f"--{name.replace('_', '-')}" for name in vars(options)]
            hint = "".join(f". Did you mean {f}?" for f in get_close_matches(unknown[0], flags, 1))
            raise UserError(f"unknown argument {unknown[0]}{hint}")
        status: int = options.command(options)
    except ExpectationError as error:
        print(error, file=sys.stderr)
        return 1
    except (UserError, OSError) as error:
        cause = str(error)
        if isinstance(error, OSError) and error.filename:
            cause = f"{error.filename}: {error.strerror}"
        print(printable(f"trellis-memory: {cause}"), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="trellis-memory", description="Memory on Adafruit's NeoTrellis keypad.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version(parser.prog)}")
    subparsers = parser.add_subparsers(required=True, metavar="{play,run,deploy}")

    play = subparsers.add_parser("play", help="play in a window, a terminal, or on a real keypad")
    play.set_defaults(command=commands.play)
    where = play.add_mutually_exclusive_group()
    where.add_argument("--terminal", action="store_true", help="play in the terminal")
    where.add_argument("--keypad", action="store_true", help="play on a real keypad, with Blinka")
    tape = play.add_mutually_exclusive_group()
    tape.add_argument("--record", type=Path, metavar="FILE", help="write what you do as a script")
    tape.add_argument("--replay", type=Path, metavar="FILE", help="show a script as it plays")
    _add_simulator_flags(play)

    run = subparsers.add_parser("run", help="play a script on virtual time, and print the console")
    run.set_defaults(command=commands.run)
    run.add_argument("script", type=Path, metavar="SCRIPT")
    _add_simulator_flags(run)

    deploy = subparsers.add_parser("deploy", help="put the game on a CIRCUITPY drive")
    deploy.set_defaults(command=commands.deploy)
    deploy.add_argument("drive", type=Path, nargs="?", metavar="DRIVE", help="found if left out")
    deploy.add_argument("--dry-run", action="store_true", help="only list what would be done")
    deploy.add_argument("--force", action="store_true", help="accept an empty folder as the drive")

    for each in (parser, play, run, deploy):
        each.allow_abbrev = False  # an abbreviation would break when a flag is added
    return parser


def _add_simulator_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", help="4x4 (the default), 8x4, 8x8, or addresses as for --tiles")
    parser.add_argument("--program", type=Path, metavar="FILE", help="run this, not the game")
    parser.add_argument("--settings", type=Path, metavar="FILE", help="a settings.toml to use")
    group = parser.add_argument_group("the game's settings")
    for name, (_, _, allowed) in TABLE.items():
        text = f"{PURPOSES.get(name, name)}: {allowed}".replace("%", "%%")
        group.add_argument("--" + name.replace("_", "-"), metavar="VALUE", help=text)
