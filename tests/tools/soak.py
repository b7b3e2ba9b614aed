"""`make soak`: thousands of games under faults, every console line checked against the model."""

import argparse
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from sim import Simulator
from tests.tools.model import Model, game_lines

GAMES_PER_BOARD = 25


def soak_board(seed, games=GAMES_PER_BOARD):
    """One board, from power-on. Raises at the first crash or wrong line."""
    chance = random.Random(seed)
    size = chance.choices(["4x4", "8x4", "8x8"], [8, 1, 1])[0]
    model = Model(seed, size, players=chance.choice([1, 2]))
    tally = Counter()
    settings = {"seed": seed, "players": model.players}
    with Simulator(size=size, settings=settings, entropy=seed) as sim:
        for chip in sim.chips():
            chip.scan_us = chance.choice([10_000, 17_000])
        sim.run(f"errors 5%\ngarble {chance.choice([0, 2])}%\nslow {chance.choice([0.3, 0.3, 6])}")
        sim.wait(2000)
        _expect(sim, [f"New game: {model.pairs} pairs." + " Left to play." * (model.players - 1)])
        for _ in range(games):
            while model.cards:
                tally[_maybe_fault(sim, chance)] += 1
                lucky = model.first and chance.random() < 0.6
                key = model.mate(model.first) if lucky else chance.choice([*model.cards, "B2"])
                _tap(sim, key, model.press(key), chance)
                sim.wait(600 if model.missed and model.players == 2 else 0)
                tally["presses"] += 1
            sim.wait(1000)
            model.deal()
            turn = " Left to play." * (model.players - 1)
            _tap(sim, "B2", [f"New game: {model.pairs} pairs.{turn}"], chance)
            tally["games"] += 1
        tally["transfers"] = sim.board.bus.transfers
    del tally[None]
    return tally


def _maybe_fault(sim, chance):
    address = f"0x{chance.choice(sim.chips()).address:X}"
    faults = {
        "silent reboots": f"reboot {address}\nwait 2000",
        "unpluggings": f"unplug {address}\nwait {chance.randrange(2000)}\nplug\nwait 2000",
        "lost releases": "drop release",
    }
    fault = chance.choice(list(faults)) if chance.random() < 0.03 else None
    if fault:
        sim.run(faults[fault])
    return fault


def _tap(sim, key, lines, chance):
    sim.press(key)
    sim.wait(chance.uniform(30, 60))
    sim.release(key)
    _expect(sim, lines)
    sim.wait(chance.uniform(90, 120))


def _expect(sim, lines):
    for _ in range(200):
        if len(game_lines(sim.console)) < len(lines):
            sim.wait(10)
    where = f"board {sim.entropy} at {sim.board.clock.now_us} us"
    assert not sim.serial.crashes, f"{where}: {sim.serial.crashes}"
    assert game_lines(sim.console) == lines, f"{where}: wanted {lines}, got {sim.console}"
    sim.runner.forget_console()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    boards = range(-(-parser.parse_args().games // GAMES_PER_BOARD))
    total, failures = Counter(), 0
    with ProcessPoolExecutor() as pool:
        for job in [pool.submit(soak_board, seed) for seed in boards]:
            try:
                total += job.result()
            except AssertionError as error:
                failures += 1
                print(error, flush=True)
    print(", ".join(f"{count:,} {what}" for what, count in sorted(total.items())))
    print(f"{failures} of {len(boards)} boards crashed or printed a wrong line")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
