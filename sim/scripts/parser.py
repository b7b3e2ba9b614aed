"""From a script's text to checked steps. Every mistake is found before anything runs."""

import codecs
import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from sim import looks
from sim.errors import UserError
from sim.hardware.keypad import is_key_name, key_names, mounting
from sim.hardware.nvm import NVM_BYTES
from sim.settings import checked, table_name

MAX_BYTES = 5 * 1024 * 1024
MAX_MS = 7 * 24 * 3600 * 1000
MAX_FILM_MS = 120_000
TAP_MS = 50
_GESTURE_MS = 2100

USAGE = {
    "size": "size 4x4|8x4|8x8|ADDRESSES",
    "entropy": "entropy NUMBER",
    "records": "records HEX",
    "set": "set NAME VALUE",
    "unset": "unset NAME",
    "tap": "tap KEY...",
    "press": "press KEY...",
    "release": "release KEY...",
    "hold": "hold KEY MS",
    "menu": "menu",
    "wait": "wait MS|ready",
    "expect": "expect [not] TEXT, or expect [not] KEY LOOK",
    "unplug": "unplug [ADDRESS]",
    "plug": "plug [ADDRESS]",
    "reboot": "reboot [ADDRESS]",
    "errors": "errors PERCENT",
    "garble": "garble PERCENT",
    "slow": "slow MS",
    "drop": "drop release",
    "power": "power off|on|cycle",
    "restart": "restart",
    "interrupt": "interrupt",
    "screenshot": "screenshot FILE.png",
    "film": "film FILE.gif",
    "cut": "cut",
}
LOOKS = (*looks.NAMES, "matched", "lit")
_HEADER = ("size", "entropy", "records")
# A line up to its comment. A # within quotes, or one that starts a hex color, is no comment.
_CODE = re.compile(r'(?:"[^"]*"|(?<=\s)#(?=[0-9A-Fa-f]{6}\b)|[^#])*+')
_UNITS_MS = {"": 1, "ms": 1, "s": 1000, "min": 60_000, "h": 3_600_000}

Action = tuple[str, tuple[Any, ...]]  # a method of Runner, and its arguments


class Step(NamedTuple):
    number: int
    text: str
    actions: tuple[Action, ...]


@dataclass
class Script:
    name: str
    header: dict[str, Any] = field(default_factory=dict)  # arguments for Simulator
    steps: list[Step] = field(default_factory=list)


def read(path: Path, size: str | None) -> Script:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise UserError(f"{path} is over 5 MB, the limit for a script")
    wide = data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    try:
        text = data.decode("utf-16" if wide else "utf-8")
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    return parse(text, str(path), size, has_header=True)


def parse(
    text: str, name: str = "script", size: str | None = None, has_header: bool = False
) -> Script:
    """`size`, if given, overrides the script's own."""
    script = Script(name, {"size": size or "4x4"})
    parser = _LineParser(script.header["size"])
    known: dict[str, tuple[Action, ...]] = {}
    total_ms, film_from_ms = 0.0, None
    for number, line in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        try:
            if line not in known:
                known[line] = parser.actions(line)
            for action, arguments in known[line]:
                if action == "wait":
                    total_ms += arguments[0]
                elif action in ("film", "cut"):
                    film_from_ms = total_ms if action == "film" else None
                elif action not in _HEADER:
                    continue
                elif not has_header or any(step.actions[0][0] != "set" for step in script.steps):
                    raise UserError(f"'{action}' belongs at the top of a script file")
                elif action != "size" or size is None:
                    script.header[action] = arguments[0]
                    parser = _LineParser(script.header["size"])
            if total_ms > MAX_MS:
                raise UserError("the script runs for over a virtual week, which is the limit")
            if film_from_ms is not None and total_ms - film_from_ms > MAX_FILM_MS:
                raise UserError("a film lasts at most two minutes; end it with 'cut'")
        except UserError as error:
            raise UserError(f"{name} line {number}: {error}") from None
        if known[line] and known[line][0][0] not in _HEADER:
            script.steps.append(Step(number, line.strip(), known[line]))
    return script


class _LineParser:
    def __init__(self, size: str) -> None:
        self._keys = key_names(size)
        self._addresses = [address for row in mounting(size) for address, _ in row]

    def actions(self, line: str) -> tuple[Action, ...]:
        line = line.strip().translate({0x201C: '"', 0x201D: '"'})
        code = _CODE.match(line)
        verb, rest, *_ = [*(code[0] if code else "").split(None, 1), "", ""]
        verb = verb.lower()
        if not verb:
            return ()
        if verb not in USAGE:
            nearest = get_close_matches(verb[:40], USAGE, 1, 0)[0]
            raise UserError(f"no step {verb[:40]!r}. Did you mean '{USAGE[nearest]}'?")
        try:
            return tuple(self._expand(verb, rest.strip()))
        except ValueError:
            raise UserError(f"write this step as '{USAGE[verb]}'") from None

    def _expand(self, verb: str, rest: str) -> list[Action]:
        """Raises ValueError where the step's usage says it all."""
        match verb, rest.lower().replace(",", " ").split():
            case "size", [_, *_]:
                mounting(_unquote(rest))
                return [(verb, (_unquote(rest),))]
            case "entropy", [number]:
                return [(verb, (int(number),))]
            case "records", [digits] if len(digits) <= 2 * NVM_BYTES:
                return [(verb, (bytes.fromhex(digits),))]
            case "set", [_, *_]:
                name, value = re.split(r"\s*=\s*|\s+", rest, maxsplit=1)
                return [(verb, checked(name, _unquote(value)))]
            case "unset", [name]:
                return [(verb, (table_name(name),))]
            case "tap", [_, *_] as keys:
                return [
                    action for key in keys for action in (*self._hold(key, TAP_MS), _wait(TAP_MS))
                ]
            case "press" | "release", [_, *_] as keys:
                return [(verb, (self._key(key),)) for key in keys]
            case "hold", [key, *time]:
                return [*self._hold(key, _milliseconds(time)), _wait(TAP_MS)]
            case "menu", []:
                first = self._hold("A1", _GESTURE_MS)
                return [*first[:2], *self._hold("D4", _GESTURE_MS), first[2], _wait(TAP_MS)]
            case "wait", ["ready"]:
                return [("wait_until_ready", ())]
            case "wait", time:
                return [_wait(_milliseconds(time))]
            case "expect", [_, *_]:
                return [self._expectation(rest)]
            case "unplug" | "plug" | "reboot", [] | [_] as address:
                return [(verb, (self._address(address[0]) if address else None,))]
            case "errors" | "garble", words:
                percent = float("".join(words).replace("off", "0").removesuffix("%"))
                if 0 <= percent <= 100:
                    return [(verb, (percent / 100,))]
            case "slow", time:
                return [(verb, (_milliseconds(time),))]
            case "power", ["off" | "on" as state]:
                return [(f"power_{state}", ())]
            case "power", ["cycle"]:
                return [("power_off", ()), ("power_on", ()), ("wait_until_ready", ())]
            case ("restart" | "interrupt" | "cut", []) | ("drop", ["release"]):
                return [(verb, ())]
            case "screenshot" | "film", _:
                path = Path(_unquote(rest))
                if path.suffix.lower() == (".gif" if verb == "film" else ".png"):
                    return [(verb, (path,))]
        raise ValueError

    def _expectation(self, rest: str) -> Action:
        negated = re.match(r"not\s+(?=\S)", rest, re.IGNORECASE)
        rest = rest[negated.end() :] if negated else rest
        match rest.lower().split():
            case [key, look] | [key, "is", look] if is_key_name(key):
                if look not in LOOKS and not re.fullmatch("#?[0-9a-f]{6}", look):
                    nearest = get_close_matches(look[:40], LOOKS, 1, 0)[0]
                    raise UserError(f"no look {look[:40]!r}. Did you mean '{nearest}'?")
                return "expect_look", (self._key(key), look.removeprefix("#"), not negated)
        return "expect_text", (_unquote(rest), not negated)

    def _hold(self, key: str, ms: float) -> list[Action]:
        return [("press", (self._key(key),)), _wait(ms), ("release", (self._key(key),))]

    def _key(self, word: str) -> str:
        if word.upper() not in self._keys:
            raise UserError(f"no key {word[:40].upper()!r}: this pad has A1 to {self._keys[-1]}")
        return word.upper()

    def _address(self, word: str) -> int:
        if int(word, 16) not in self._addresses:
            tiles = ", ".join(f"0x{address:X}" for address in self._addresses)
            raise UserError(f"no tile {word[:40]!r}: this pad has {tiles}")
        return int(word, 16)


def _wait(ms: float) -> Action:
    return "wait", (ms,)


def _milliseconds(words: list[str]) -> float:
    time = re.fullmatch(r"([0-9]+(?:\.[0-9]+)?) ?(|ms|s|min|h)", " ".join(words))
    if not time:
        raise ValueError
    return min(float(time[1]) * _UNITS_MS[time[2]], MAX_MS + 1)


def _unquote(text: str) -> str:
    quoted = len(text) > 1 and text[0] == text[-1] and text[0] in "\"'"
    return text[1:-1] if quoted else text
