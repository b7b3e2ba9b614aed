"""The window, through pygame's own event queue, and what lies under it."""

import os
import random
import threading
from pathlib import Path

import pygame
import pytest

from memory_board.file_memory import FileMemory
from sim import UserError
from sim.live import Live
from sim.scripts import parser
from sim.scripts.recorder import Recorder
from sim.settings import load
from sim.views.window import Window, open_display


class Desk:
    def __init__(self, sim, record=None, replay=None):
        assert open_display()
        self.sim, self.live = sim, Live(sim)
        self.live.recorder = record and Recorder(record, sim)
        self.live.start(replay)
        self.window = Window(self.live)
        self.wait(1000)

    def wait(self, ms):
        for _ in range(max(1, ms // 50)):
            self.window.frame(min(ms, 50), pygame.event.get())

    def send(self, kind, ms=100, **details):
        pygame.event.post(pygame.Event(kind, **details))
        self.wait(ms)

    def key(self, name, kinds=(pygame.KEYDOWN, pygame.KEYUP)):
        scancode = getattr(pygame, f"KSCAN_{name.upper()}")
        for kind in kinds:
            self.send(kind, key=pygame.key.key_code(name), scancode=scancode, mod=0)

    def click(self, position, ms=100):
        self.send(pygame.MOUSEBUTTONDOWN, ms, button=1, pos=position)
        self.send(pygame.MOUSEBUTTONUP, button=1, pos=(0, 0))

    def center(self, key):
        return self.window.key_rects(self.live.view())[key].center

    def pixel(self, key):
        return tuple(self.window.surface.get_at(self.center(key)))[:3]


@pytest.fixture
def desk(trellis):
    return Desk(trellis(settings={"seed": 1, "players": 1}))


def test_mouse_and_keyboard_hold_and_release(desk):
    desk.send(pygame.MOUSEBUTTONDOWN, 500, button=1, pos=desk.center("A1"))
    desk.key("3", [pygame.KEYDOWN])
    assert desk.sim.chips()[0].held == {0, 2}
    assert desk.live.view().status == "Matches: 1, attempts: 1"
    desk.send(pygame.MOUSEBUTTONUP, button=1, pos=(0, 0))
    assert desk.sim.chips()[0].held == {2}
    desk.send(pygame.WINDOWFOCUSLOST)
    assert not desk.sim.chips()[0].held


def test_a_click_shorter_than_a_scan_counts_at_any_window_size(desk):
    pygame.display.set_mode((900, 300), pygame.RESIZABLE)
    desk.click(desk.center("D2"), ms=0)
    red, green, blue = desk.pixel("D2")
    assert (desk.sim.console[-1], red > 240 > 80 > max(green, blue)) == ("D2: red", True)


def test_the_keyboard_moves_between_tiles(trellis):
    desk = Desk(trellis(size="8x8", settings={"players": 1}))
    for name in ("right", "right", "down", "s"):
        desk.key(name)
    assert desk.sim.console[-1].startswith("F7: ")


def test_the_menu_shortcut_and_its_labels(desk):
    desk.key("m")
    desk.key("m")
    assert desk.sim.console[-1] == "Menu: open on A1 to D4."
    assert desk.live.view().labels[:5] == ("2 pairs", "4 pairs", "6 pairs", "8 pairs", "one player")
    desk.key("z")
    assert not any(desk.live.view().labels)


def test_the_tools_work_only_while_their_panel_is_open(desk):
    chip = desk.sim.chips()[0]
    desk.key("f")
    desk.key("u")
    assert chip.plugged
    desk.key("tab")
    desk.key("b")
    red, green, _ = desk.pixel("D2")
    assert green > 0.7 * red  # red, to a protanope
    assert 0.1 < desk.live.bus_load < 0.4
    desk.click(desk.window.panel.rects["u"].center)
    assert not chip.plugged
    for name, moved_ms in (("o", 100), ("p", 0)):
        desk.key(name)
        before_us = desk.sim.board.clock.now_us
        desk.wait(1000)
        assert desk.sim.board.clock.now_us - before_us == 1000 * moved_ms


def test_an_idle_window_draws_nothing_and_help_covers_it(desk):
    assert not any(desk.window.frame(50, []) for _ in range(20))
    before = desk.pixel("B2")
    desk.key("h")
    assert desk.pixel("B2") != before


def test_the_loop_runs_on_real_time_until_the_window_closes(desk):
    desk.live.do("power off\npower on")  # the board needs time to start
    desk.live.log.clear()
    desk.sim.serial.listeners.append(lambda _: pygame.event.post(pygame.Event(pygame.QUIT)))
    watchdog = threading.Timer(30, setattr, [desk.live, "quit", True])
    watchdog.start()
    desk.window.run()
    watchdog.cancel()
    assert list(desk.live.log) == ["New game: 8 pairs."]


def test_saving_a_file_restarts_the_program_even_after_a_crash(trellis, tmp_path):
    (tmp_path / "main.py").write_text("import helper")
    desk = Desk(trellis(tmp_path / "main.py"))
    assert desk.sim.serial.crashes.pop()
    assert desk.live.view().message.startswith("ImportError")
    for stamp, word in enumerate(("one", "two")):
        (tmp_path / "helper.py").write_text(f"print({word!r})")
        os.utime(tmp_path / "helper.py", (stamp + 1, stamp + 1))
        desk.wait(1200)
        assert desk.live.log[-1] == word


def test_saving_the_settings_restarts_the_game(desk, tmp_path):
    path = desk.live.settings_file = tmp_path / "settings.toml"
    desk.live.load_settings = lambda: load(path, pytest.fail).texts
    desk.wait(600)
    path.write_text("MEMORY_PLAYERS=2\nMEMORY_PAIRS=3")
    desk.wait(1500)
    assert desk.live.log[-1] == "New game: 3 pairs. Left to play."
    assert "seed" not in desk.sim.settings


def test_records_outlast_the_window(desk):
    desk.live.records = FileMemory("simulator.nvm")
    desk.live.do("tap A1 C1 B1 A4 D1 C2 A2 C3 B2 B3 D2 B4 A3 C4 D3 D4")
    desk.live.close()
    assert FileMemory("simulator.nvm")[:2] == b"TM"


def history(sim):
    """Every console line and every frame, each with its time."""
    seen = []
    sim.serial.listeners.append(lambda line: seen.append((sim.board.clock.now_us, line)))
    sim.board.bus.after_write = lambda: seen.append((sim.board.clock.now_us, sim.chips()[0].leds))
    return seen


def test_a_recording_replays_to_the_microsecond(trellis, tmp_path):
    records = (Path(__file__).parents[1] / "fixtures" / "records-v1.bin").read_bytes()
    sim = trellis(size="8x4", settings={"reveal_ms": 700}, entropy=99, records=records)
    played, chance = history(sim), random.Random(1)
    desk = Desk(sim, record=tmp_path / "bug.txt")
    for name in ["tab", *chance.choices("erdf34cv", k=12), *"njuumzklerplelpnq"]:
        desk.key(name)
        desk.window.frame(chance.uniform(0, 200), [])
    desk.live.close()
    assert "Best: 9 attempts." in [what for _, what in played]

    script = parser.read(tmp_path / "bug.txt", None)
    scripted, shown = trellis(**script.header), trellis(**script.header)
    ran, watched = history(scripted), history(shown)
    scripted.runner.play(script)
    assert ran == played
    replay = Desk(shown, replay=script)
    while replay.live.replaying:
        replay.key("1")  # hands off until it is over
    assert watched[: len(played)] == played


def test_recording_never_overwrites_another_kind_of_file(trellis, tmp_path):
    (tmp_path / "code.py").write_text("mine")
    with pytest.raises(UserError, match="not a recording"):
        Recorder(tmp_path / "code.py", trellis())
    assert (tmp_path / "code.py").read_text() == "mine"
    for _ in range(2):
        Recorder(tmp_path / "bug.txt", trellis()).close()
    assert (tmp_path / "bug.txt.bak").read_text() == (tmp_path / "bug.txt").read_text()
