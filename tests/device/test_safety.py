"""In every scene: the current stays within its budget, and nothing flashes fast."""

import pytest

from tests.tools.model import Model
from tests.tools.player import play_to_the_end

NEAR_WHITE = " ".join(f"FFFFF{digit}" for digit in range(8))


def visit_every_scene(sim, linger):
    """`linger(ms)` is called in each, with the hands off the keys."""
    pairs = len(sim.board.keypad.keys) // 2
    linger(1500)
    sim.tap("A1")
    linger(12_000)  # the deal and a ripple
    for players in ("A2", "B2"):
        sim.run("menu")
        linger(1000)
        sim.run("tap D3")
        linger(10_200)
        sim.run(f"tap {players}\nhold D4 2100")
        taps = []

        def tap(key, taps=taps):
            sim.tap(key)
            taps.append(key)
            if len(taps) % pairs == pairs - 1:
                sim.tap(key)  # an error
                linger(2000)

        play_to_the_end(sim, tap=tap)
        linger(17_000)  # the celebration, the result and the fade
        sim.run("tap A1\nwait 200")
        linger(1000)
        sim.tap("A1")


@pytest.mark.parametrize("size", ["4x4", "8x4", "8x8"])
@pytest.mark.parametrize(
    "settings",
    [
        {"brightness": 1, "max_ma": 400},
        {"brightness": 1, "max_ma": 100},
        {"brightness": 1, "max_ma": 250, "colors": NEAR_WHITE},
        {"brightness": 0.5, "max_ma": 400, "cards": "colorblind"},
    ],
)
def test_no_frame_exceeds_the_budget(trellis, size, settings):
    sim = trellis(size=size, settings={"sleep_s": 15, **settings})
    frames = set()
    sim.board.bus.after_write = lambda: frames.add(tuple(chip.leds for chip in sim.chips()))
    visit_every_scene(sim, sim.wait)
    keys = len(sim.board.keypad.keys)
    worst_ma = keys + max(sum(sum(map(sum, leds)) for leds in frame) for frame in frames) * 20 / 255
    assert 0.6 * settings["max_ma"] < worst_ma <= settings["max_ma"]


@pytest.mark.parametrize(("brightness", "max_ma"), [(0.05, 400), (1, 400), (1, 150)])
def test_dimming_holds_one_level_and_keeps_hues_and_matched_cards(game, brightness, max_ma):
    sim, model = game("8x8", brightness=brightness, max_ma=max_ma)
    matched, levels = model.pair(), set()
    while len(model.cards) > 2:
        for key in model.pair():
            sim.tap(key)
            assert sim.look(key) == model.press(key)[0][4:].split(",")[0]
        sim.wait(600)
        levels.add(sim.rgb(matched[0]))
    assert len(levels) == 1
    assert min(levels.pop()) > 0


def fastest_flashing(series, samples_per_second):
    """The most flashes in any second. A flash is two opposite changes of a tenth of the peak."""
    step, turns, extreme, rising = max(series) / 10, [], series[0], None
    for at, value in enumerate(series):
        if rising is not None and (value > extreme) == rising:
            extreme = value
        elif value != extreme and abs(value - extreme) >= step:
            rising, extreme = value > extreme, value
            turns.append(at)
    counts = (sum(start <= at < start + samples_per_second for at in turns) for start in turns)
    return max(counts, default=0) / 2


def test_the_flash_counter():
    assert fastest_flashing(([0] * 5 + [9] * 5) * 8, 40) == 4
    assert fastest_flashing([100, 95] * 40, 40) == 0


@pytest.mark.parametrize("size", ["4x4", "8x8"])
@pytest.mark.parametrize("cards", ["standard", "colorblind"])
def test_nothing_flashes_more_than_three_times_a_second(trellis, size, cards):
    sim = trellis(size=size, settings={"sleep_s": 15, "cards": cards})

    def linger(ms):
        frames = []
        for _ in range(ms // 25):
            frames.append([2 * r + 7 * g + b for r, g, b in sim.board.keypad.frame()])
            sim.wait(25)
        for series in (*zip(*frames, strict=True), [sum(frame) for frame in frames]):
            assert fastest_flashing(series, 40) <= 3, sim.console[-3:]

    visit_every_scene(sim, linger)


def test_a_fast_card_under_the_turn_pulse_with_an_error(game):
    sim, _ = game("8x8", players=2, seed=2)
    key = next(k for k, face in Model(2, "8x8").cards.items() if k[0] == "A" and "fast" in face)
    for _ in range(10):
        sim.tap(key)
        series = []
        for _ in range(120):
            sim.wait(25)
            series.append(sum(sim.rgb(key)))
        assert 2 <= fastest_flashing(series, 40) <= 3
