"""The benchmark's targets, on virtual time and with fewer presses."""

import pytest

from tests.tools import measure


@pytest.mark.parametrize(
    ("size", "mean_ms", "worst_ms", "start_ms"), [("4x4", 14, 24, 300), ("8x8", 18, 30, 600)]
)
def test_targets(size, mean_ms, worst_ms, start_ms):
    mean, worst = measure.latencies_ms(False, size, 300)
    assert 7.8 < mean <= mean_ms
    assert worst <= worst_ms
    assert measure.start_ms(False, size) <= start_ms
    assert [measure.picks_lost(False, size, scan_ms, 300) for scan_ms in (10, 17)] == [0, 0]


def test_the_stock_driver_costs_what_its_source_says():
    """Worked out from its sleeps and bytes, so this checks the emulator's timing."""
    mean, worst = measure.latencies_ms(True, "4x4", 300)
    assert (mean, worst) == (pytest.approx(33.5, abs=0.7), pytest.approx(43, abs=1.5))


def test_interpreter_work():
    (stock_idle, _), (idle, press) = measure.lines(True, "4x4"), measure.lines(False, "4x4")
    assert idle < 2 * stock_idle
    assert measure.lines(False, "8x8")[1] < 1.1 * press
