import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory_core import settings_file
from memory_core.settings import TABLE, Settings, key_of
from sim import Simulator
from sim.settings import PURPOSES, commented_file

CLEAN = 'MEMORY_BRIGHTNESS = "0.3"\nMEMORY_CARDS = "colorblind"\n'
COLORS = "FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF FFFFFF FF8000"
SAVED_AS = {
    "clean": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16, big-endian": ("\ufeff# \u0a0a\n" + CLEAN).encode("utf-16-be"),
    "UTF-16, no mark": CLEAN.encode("utf-16-le"),
    "UTF-16, curly": CLEAN.replace('"', "\u201d").encode("utf-16"),
    "Windows-1252": ("# caf\u00e9\n" + CLEAN.replace('"', "\u201c")).encode("cp1252"),
    "curly": CLEAN.replace(' "', " \u2018").replace('"', "\u2019").encode(),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "no last newline": CLEAN.strip().encode(),
    "case": CLEAN.swapcase().encode(),
    "tight": CLEAN.replace(" ", "").encode(),
    "loose": ("\t" + CLEAN.replace(" ", "\u00a0" + " \t" * 300)).encode(),
    "single quotes": CLEAN.replace('"', "'").encode(),
    "no quotes": CLEAN.replace('"', "").encode(),
    "comma": CLEAN.replace(".", ",").encode(),
    "percent": CLEAN.replace("0.3", "30 %").encode(),
    "comments": CLEAN.replace("\n", ' # it\'s "fine"\n').encode(),
    "bare, comments": CLEAN.replace('"', "").replace("\n", "#" + "x" * 999 + "\n").encode(),
    "section": b"[game]\n" + CLEAN.encode(),
    "other keys": b'CIRCUITPY_WIFI_PASSWORD = "memory_x"\n#MEMORY_PAIRS=1\n' + CLEAN.encode(),
}


def read(data):
    messages = []
    loaded = Settings(messages.append)
    settings_file.read(io.BytesIO(data), loaded)
    return loaded, messages


@pytest.mark.parametrize("how", SAVED_AS)
def test_files_as_people_save_them(how):
    loaded, messages = read(SAVED_AS[how])
    assert ({name: loaded[name] for name in loaded.texts}, messages) == (
        {"brightness": 30, "cards": "colorblind"},
        [],
    )


@pytest.mark.parametrize(
    "text", [f'"{COLORS}"', "#" + COLORS.replace(" ", ", #") + " # mine", f"'#{COLORS}' #decade"]
)
def test_colors_may_have_hashes(text):
    loaded, _ = read(f"MEMORY_COLORS = {text}".encode())
    assert loaded["colors"] == [int(word, 16) for word in COLORS.split()]


@pytest.mark.parametrize(
    "line",
    [
        "PAIRS = 1",
        "PAIRS = 4.5",
        "PAIRS =",
        "PAIRS",
        'PAIRS = "4" 5',
        "BRIGHTNESS = 20",
        "BRIGHTNESS = nan",
        "BRIGHTNESS = 0.049",
        "PLAYERS = three",
        "COLORS = FF0000",
        f"COLORS = {COLORS.replace('FF8000', '000000')}",
        "TILES = 0x2E 0x2E",
        "TILES = 0x2E 0x2F 0x30",
        "TILES = 0x2E@45",
        "TILES = 0x10",
        "SEED = \u0663",
    ],
)
def test_a_wrong_value_gets_one_line_and_the_default(line):
    loaded, messages = read(f"\n\nMEMORY_{line}".encode())
    key = "MEMORY_" + line.split()[0]
    allowed = TABLE[line.split()[0].lower()][2]
    assert messages == [f"settings.toml line 3: {key} must be {allowed}. Using the default."]
    assert loaded.texts == {}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("BRIGTHNESS", "BRIGHTNESS"),
        ("PLAYER", "PLAYERS"),
        ("COLOURS", "COLORS"),
        ("SLEEP", "SLEEP_S"),
    ],
)
def test_a_misspelled_key_gets_a_suggestion(typed, meant):
    _, [message] = read(f"MEMORY_{typed} = hunter2".encode())
    assert message.startswith(f"settings.toml line 1: MEMORY_{typed} is not a setting.")
    assert f"MEMORY_{meant} (" in message
    assert "hunter2" not in message


def test_line_numbers_hold_where_crlf_straddles_a_chunk():
    for padding in range(250, 260):
        _, [message] = read(b"#" * padding + b"\r\nMEMORY_PAIRS=0")
        assert message.startswith("settings.toml line 2:")


def test_the_first_duplicate_wins():
    loaded, messages = read(b"MEMORY_PAIRS=4\nMEMORY_PAIRS=6")
    assert loaded["pairs"] == 4
    assert messages == ["settings.toml line 2: MEMORY_PAIRS is already set on line 1."]


def test_the_size_limit():
    assert read(CLEAN.encode().ljust(65536))[0].texts
    loaded, messages = read(CLEAN.encode().ljust(65537))
    assert (loaded.texts, messages) == ({}, ["settings.toml is over 64 KB, so it is ignored."])


def test_the_commented_file_sets_nothing_and_its_defaults_are_valid():
    assert PURPOSES.keys() == TABLE.keys()
    loaded, messages = read(commented_file().encode())
    assert (loaded.texts, messages) == ({}, [])
    lines = [line for line in commented_file().splitlines() if not line.endswith('""')]
    loaded, messages = read("\n".join(lines).replace("# MEMORY_", "MEMORY_").encode())
    assert (loaded["reveal_ms"], messages) == (1500, [])


VALUES = st.sampled_from(
    ["1", "2", "9", "32", "100", "computer", "0x2F", "0x30 0x2E@90", "GP4", "SDA", "5%", COLORS]
)
LINES = st.builds(
    lambda name, value: f"{key_of(name)} = {value}".encode(errors="ignore"),
    st.sampled_from(list(TABLE)),
    VALUES | st.text(max_size=12),
)


@settings(max_examples=300)
@given(st.lists(LINES | st.binary(max_size=40), max_size=12).map(b"\n".join))
def test_no_bytes_stop_the_game_from_starting(data):
    with Simulator() as sim:
        sim.drive.overlay["settings.toml"] = data
        sim.tap("A1", "B2")
        assert not sim.serial.crashes
        assert any(line.startswith("B2: ") for line in sim.console)
        assert all(line.isascii() and "\\" not in line for line in sim.console)
