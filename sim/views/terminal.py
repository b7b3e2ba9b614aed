"""The keypad in a terminal. A terminal reports no releases, so each key is a tap."""

import sys
import time

from blessed import Terminal

from sim.errors import UserError
from sim.live import Live
from sim.views.view import KEYBOARD, View

_FRAME_S = 0.03
_CELL = 9
_UNLIT = (44, 46, 52)
_ARROWS = {"KEY_LEFT": (-1, 0), "KEY_RIGHT": (1, 0), "KEY_UP": (0, -1), "KEY_DOWN": (0, 1)}
_HELP = "Letters: tap   Arrows: another tile   M: menu   Ctrl-C: quit"


def require_terminal() -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise UserError("playing needs a display or a terminal; without one, use 'run SCRIPT'")


def run(live: Live) -> None:
    term = Terminal()
    drawn = ""
    with term.fullscreen(), term.cbreak(), term.hidden_cursor():
        then = time.monotonic()
        while not live.quit:
            typed = term.inkey(timeout=_FRAME_S)
            now = time.monotonic()
            live.advance((now - then) * 1000)
            then = now
            letter = typed.lower()
            if typed.name in _ARROWS:
                live.move_keyboard(*_ARROWS[typed.name])
            elif len(letter) == 1 and letter in KEYBOARD:
                live.do(f"tap {live.keyboard_key(KEYBOARD.index(letter))}")
            elif letter == "m":
                live.open_menu()
            screen = _screen(term, live)
            if screen != drawn:
                drawn = screen
                print(term.home + screen + term.clear_eos, end="", flush=True)


def _screen(term: Terminal, live: Live) -> str:
    view = live.view()
    rows, columns = term.height or 24, term.width or 80  # a serial line has no size
    letters = {live.keyboard_key(index): letter for index, letter in enumerate(KEYBOARD)}
    names = [letters.get(key, "") for key in live.sim.board.keypad.keys]
    roomy = rows >= 4 * view.height + 7
    lines = []
    for row in range(view.height):
        keys = range(row * view.width, (row + 1) * view.width)
        for part in range(3 if roomy else 2):
            cells = (_cell(term, view, key, names[key], part) for key in keys)
            lines.append(" " + " ".join(cells))
        lines += [""] * roomy
    lines += [term.bold(view.status), _HELP]
    lines += [line[: columns - 1] for line in list(live.log)[-max(1, rows - len(lines) - 1) :]]
    return "\n".join(line + term.clear_eol for line in lines[:rows])


def _cell(term: Terminal, view: View, key: int, letter: str, part: int) -> str:
    """One line of one key: its letter, or its label in the menu."""
    words = view.labels[key].replace("hold for", "hold:").replace("color-blind", "c-blind")
    first, _, second = (words or letter).partition(" ")
    if not term.number_of_colors and not words:
        second = (
            "." if not any(view.colors[key]) else "#{:02x}{:02x}{:02x}".format(*view.colors[key])
        )
    width = max(1, min(_CELL, ((term.width or 80) - 1) // view.width - 1))
    text = (first, second, "")[part][:width].center(width)
    red, green, blue = view.colors[key] if any(view.colors[key]) else _UNLIT
    ink = term.black if red + 2 * green > 300 else term.white
    return str(term.on_color_rgb(red, green, blue)(ink(text)))
