"""What `play`, `run` and `deploy` do. Each returns the exit status."""

import os
import secrets
import signal
import sys
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path

from memory_board.file_memory import FileMemory
from memory_core.settings import TABLE
from sim import blinka, settings
from sim.deploy import install
from sim.errors import UserError, printable
from sim.live import Live
from sim.runtime.drive import game_folder
from sim.scripts import parser
from sim.scripts.recorder import Recorder
from sim.simulator import Simulator


def deploy(options: Namespace) -> int:
    install.deploy(options.drive, options.force, options.dry_run, _say)
    return 0


def run(options: Namespace) -> int:
    sim, script = _scripted(options.script, options)
    with sim:
        sim.serial.listeners.append(_say)
        sim.runner.play(script)
        sim.begin()
    return 1 if sim.serial.crashes else 0


def play(options: Namespace) -> int:
    if options.keypad:
        for flag in ("size", "program", "record", "replay"):
            if getattr(options, flag):
                raise UserError(f"--{flag} is for the simulator, not for --keypad")
        with suppress(KeyboardInterrupt):
            blinka.play(_settings(options, _settings_file(options)))
        return 0

    from sim.views import terminal, window  # slow to import, and only `play` needs them

    sim, script = _scripted(options.replay, options) if options.replay else (None, None)
    live = Live(sim) if sim else _live(options)
    windowed = not options.terminal and window.open_display()
    if not windowed:
        terminal.require_terminal()
    if options.record:
        live.recorder = Recorder(options.record, live.sim)
    with closing(live):
        # Not an exception: the program being run could catch that.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: setattr(live, "quit", True))
        live.start(script)
        if windowed:
            live.sim.serial.listeners.append(_say)
            window.Window(live).run()
        else:
            terminal.run(live)
    return 0


def _live(options: Namespace) -> Live:
    path = _settings_file(options)
    chosen = _settings(options, path)
    # Another program's use of nvm must not touch the game's records.
    records = None if options.program else FileMemory("simulator.nvm")
    sim = Simulator(
        options.program,
        size=options.size or chosen.get("tiles", "4x4"),
        settings=chosen,
        entropy=secrets.randbits(32),
        records=bytes(records[:]) if records else b"",
    )
    live = Live(sim)
    live.records = records
    live.settings_file = path
    live.load_settings = lambda: _settings(options, path if path and path.is_file() else None)
    return live


def _scripted(path: Path, options: Namespace) -> tuple[Simulator, parser.Script]:
    chosen = _settings(options, options.settings)
    script = parser.read(path, options.size or chosen.get("tiles"))
    sim = Simulator(options.program, settings=chosen, **script.header)
    sim.runner.fixed_settings = frozenset(chosen)
    return sim, script


def _settings_file(options: Namespace) -> Path | None:
    """As on a board, the game's file is the one beside code.py."""
    path: Path | None = options.settings
    return path or (None if options.program else game_folder() / "settings.toml")


def _settings(options: Namespace, path: Path | None) -> dict[str, str]:
    """The file's settings, then the flags over them."""
    from_file = {}
    if path and (path.exists() or path == options.settings):
        from_file = settings.load(path, lambda line: print(line, file=sys.stderr))
    flags = {name: text for name in TABLE if (text := getattr(options, name)) is not None}
    return from_file | dict(settings.checked(name, text) for name, text in flags.items())


def _say(line: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(printable(line).encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except BrokenPipeError:  # as after `| head`; the program being run must not see it
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
