"""What `play`, `run` and `deploy` do. Each returns the exit status."""

import os
import secrets
import signal
import sys
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path

from memory_board.file_memory import FileMemory
from sim import blinka
from sim.deploy import install
from sim.errors import ExpectationError, UserError, printable
from sim.live import Live
from sim.options import GameOptions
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
        return _play_on_keypad(options)

    from sim.views import terminal, window  # slow to import, and only `play` needs them

    sim, script = _scripted(options.replay, options) if options.replay else (None, None)
    live = Live(sim) if sim else _live(options)
    windowed = not options.terminal and window.open_display()
    if not windowed:
        terminal.require_terminal()
    if options.record:
        live.recorder = Recorder(options.record, live.sim)

    def stop(number: int, _frame: object) -> None:
        """Gently, since the program could catch an exception. A second signal is not gentle."""
        live.quit = True
        signal.signal(
            number, signal.default_int_handler if number == signal.SIGINT else signal.SIG_DFL
        )

    with closing(live):
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop)
        live.start(script)
        if windowed:
            live.sim.serial.listeners.append(_say)
            window.Window(live).run()
        else:
            terminal.run(live)
    if live.failure:
        raise ExpectationError(live.failure)
    return 0


def _play_on_keypad(options: Namespace) -> int:
    for flag in ("size", "program", "record", "replay"):
        if getattr(options, flag):
            raise UserError(f"--{flag} is for the simulator, not for --keypad")
    with suppress(KeyboardInterrupt):
        blinka.play(GameOptions(options, use_local_file=True).for_keypad(_warn))
    return 0


def _live(options: Namespace) -> Live:
    game = GameOptions(options, use_local_file=True)
    size, notes = game.size() or "4x4", list[str]()
    # Another program's use of nvm must not touch the game's records.
    records = None if options.program else FileMemory("simulator.nvm")
    sim = Simulator(
        options.program,
        size=size,
        settings=game.for_simulator(size, notes.append),
        entropy=secrets.randbits(32),
        records=bytes(records[:]) if records else b"",
    )
    live = Live(sim)
    live.records, live.settings_file = records, game.path
    live.load_settings = lambda: game.for_simulator(size, live.note)
    for note in notes:
        _warn(note)
        live.note(note)
    return live


def _scripted(path: Path, options: Namespace) -> tuple[Simulator, parser.Script]:
    game = GameOptions(options, use_local_file=False)
    script = parser.read(path, game.size())
    chosen = game.for_simulator(script.header["size"], _warn)
    sim = Simulator(options.program, settings=chosen, **script.header)
    sim.runner.fixed_settings = frozenset(chosen)
    return sim, script


def _warn(line: str) -> None:
    print(line, file=sys.stderr)


def _say(line: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(printable(line).encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except BrokenPipeError:  # as after `| head`; the program being run must not see it
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
