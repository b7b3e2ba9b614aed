"""A deployed folder, alone, on MicroPython with a 160 KB heap."""

import os

import pytest

from sim.scripts import parser
from tests.core.test_settings import SAVED_AS
from tests.device.test_flows import SCRIPTS
from tests.device.test_start_up import Sensor
from tests.tools import measure
from tests.tools.micropython import BINARY, MicroPythonSimulator
from tests.tools.player import play_to_the_end


@pytest.fixture
def board(deployed):
    if not BINARY:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("no micropython: put it on the PATH, or install micromamba and run `make test`")
    made = []

    def make(**options):
        made.append(MicroPythonSimulator(deployed, **options))
        return made[-1]

    yield make
    for sim in made:
        sim.close()
        assert not sim.serial.crashes


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_script(board, path):
    board().runner.play(parser.read(path, None))


@pytest.mark.parametrize(
    ("size", "settings"),
    [("8x8", {"players": 2}), ("4x4", {"players": "computer", "computer": "perfect"})],
)
def test_whole_games_come_out_as_on_cpython(board, trellis, size, settings):
    sims = [make(size=size, settings={"seed": 2**70, **settings}) for make in (board, trellis)]
    for sim in sims:
        play_to_the_end(sim)
    assert sims[0].console == sims[1].console
    assert sims[0].board.keypad.frame() == sims[1].board.keypad.frame()


def test_64_cards_through_the_menu_to_the_win_fit_the_heap(board):
    assert measure.tour(board(size="8x8")).startswith("You won! 32 pairs")


@pytest.mark.parametrize("players", [1, 2])
def test_an_idle_step_allocates_nothing(board, players):
    assert measure.idle_bytes(board(settings={"players": players})) == 0


def test_memory_stays_flat_over_games_and_faults(board):
    sim, used = board(settings={"players": 1, "pairs": 2}), []
    for _ in range(12):
        sim.run("errors 5%")
        play_to_the_end(sim, ["B2", "C2", "B3", "C3"], lambda key: sim.run(f"tap {key}\nwait 200"))
        sim.run("errors off\nunplug\nwait 1000\nplug\nwait 1500\ntap A1")
        used.append(sim.heap_used())
    assert max(used[6:]) <= max(used[:6]) + 256


def test_settings_files_read_the_same(board, deployed):
    for data in SAVED_AS.values():
        (deployed / "settings.toml").write_bytes(data)
        sim = board()
        sim.run("expect not settings.toml\nexpect D2 4B3D09\npower off")


def test_wrong_settings_get_the_same_lines(board, trellis, deployed):
    lines = ["PAIRS=0x", "SEED=-", "BRIGHTNESS=,%", "TILES=@/", "COLORS=#", "SDA=\xe9", "PAYERS=1"]
    lines += ["TILES=0x2E@1", "CARDS='\0", "SLEEP_S=1e3", "=", "PAIRS=99" + "9" * 9999]
    (deployed / "settings.toml").write_bytes(
        "".join(f"MEMORY_{x}\n" for x in lines).encode("cp1252")
    )
    assert board().console == trellis(deployed / "code.py").console
    assert len(board().console) == len(lines) + 1


PINS = """
import board, sys
class Pin:
    def __init__(self, name): self.name = name
    def __setattr__(self, what, value):
        if what == "value": print(f"light {bool(value)}")
    def switch_to_output(self, value): pass
    def deinit(self): pass
def write(pin, data): pin.value = any(data)
sys.modules["digitalio"] = type("digitalio", (), {"DigitalInOut": Pin})
sys.modules["neopixel_write"] = type("neopixel_write", (), {"neopixel_write": write})
"""


@pytest.mark.parametrize("pin", ["LED", "NEOPIXEL"])
def test_with_no_keypad_it_blinks_then_plays_on_the_tiles_it_finds(board, deployed, pin):
    (deployed / "boot.py").write_text(f"{PINS}board.{pin} = 1")
    sim = board(size="8x8")
    sim.board.bus.devices[0x40] = Sensor(0x11)  # and with it, pull-ups
    sim.run("power off\nunplug\npower on\nwait 2000\nexpect Keypad not found")
    sim.run("expect light True\nexpect light False\nplug 0x2E\nplug 0x2F\nplug 0x30\nwait 2000")
    sim.run("expect Keypad has 3 tiles\ntap A1\nexpect New game: 16 pairs.")


def test_a_bug_restarts_the_game(board, deployed):
    rules = deployed / "memory_core" / "rules.py"
    rules.write_text(rules.read_text().replace("self.attempts += 1", "1 / 0"))
    sim = board(size="8x8", settings={"players": 1})
    sim.run("tap A1 B1\nexpect Restarting in 1 s.\nexpect A1 red\nwait 2000\nexpect New game")
    assert "ZeroDivisionError" in sim.serial.crashes.pop()
