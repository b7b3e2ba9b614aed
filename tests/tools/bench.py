"""`make bench`: our code.py beside a plain program on the stock driver. See docs/performance.md."""

import tempfile
import time
from pathlib import Path

from sim import Simulator
from sim.deploy.install import deploy
from tests.tools import measure, micropython
from tests.tools.colors import distances
from tests.tools.micropython import MicroPythonSimulator

PRESSES = 2000
COLUMNS = [(stock, size) for size in ("4x4", "8x8") for stock in (True, False)]


def row(title, cells, digits=0):
    texts = (cell if isinstance(cell, str) else f"{cell:.{digits}f}" for cell in cells)
    print(f"| {title} | {' | '.join(texts)} |", flush=True)


def side_by_side():
    row("", ["One tile, stock", "One tile, ours", "Four tiles, stock", "Four tiles, ours"])
    print("|---" * 5 + "|")
    means, worsts = zip(
        *(measure.latencies_ms(*column, PRESSES) for column in COLUMNS), strict=True
    )
    row("Press to light, mean (ms)", means, 1)
    row("Press to light, worst (ms)", worsts, 1)
    row("Start to a playable pad (ms)", [measure.start_ms(*column) for column in COLUMNS])
    for scan_ms in (10, 17):
        lost = [measure.picks_lost(*column, scan_ms, PRESSES) for column in COLUMNS]
        row(f"Picks lost or reordered of {PRESSES}, {scan_ms} ms scan", lost)
    idle, press = zip(*(measure.lines(*column) for column in COLUMNS), strict=True)
    row("Python lines per idle step", idle)
    row("Python lines per press", press)


def memory(folder):
    def fits(heap_kb):
        with MicroPythonSimulator(folder, heap_kb, size="8x8") as sim:
            try:
                measure.tour(sim)
            except (AssertionError, ValueError):
                return False
            return not sim.serial.crashes

    # Fragmentation makes this uneven, so come down from above and stop at the first failure.
    heap_kb = 200
    while fits(heap_kb - 2):
        heap_kb -= 2
    row("Smallest heap for a 64-card game (KB)", [heap_kb])
    with MicroPythonSimulator(folder, 200, size="8x8") as sim:
        measure.tour(sim)
        row("Heap in use after it (KB)", [sim.heap_used() / 1024])
        sim.tap("B2")
        row("Bytes allocated in 20 idle seconds", [measure.idle_bytes(sim)])


def script_speed():
    with Simulator(settings={"players": 1, "sleep_s": 0}) as sim:
        sim.begin()
        started = time.perf_counter()
        sim.run("tap A1 B1\nwait 2800\n" * 100)
        row("Script speed on one tile (times real time)", [300 / (time.perf_counter() - started)])


def main():
    side_by_side()
    print("\n| Figure | Value |\n|---|---|")
    if micropython.BINARY:
        with tempfile.TemporaryDirectory() as folder:
            deploy(Path(folder), force=True, dry_run=False, say=lambda line: None)
            memory(Path(folder))
    else:
        row("Heap", ["not measured: no micropython found"])
    script_speed()
    for (cards, vision), distance in distances().items():
        row(f"Color distance, {cards} cards, {vision} vision", [distance], 1)


if __name__ == "__main__":
    main()
