"""The `trellis` fixture, for our tests and yours. See docs/your-program.md."""

from collections.abc import Callable, Iterator
from typing import Any

import pytest

from sim.simulator import Simulator


@pytest.fixture
def trellis() -> Iterator[Callable[..., Simulator]]:
    """Makes Simulators. A traceback in any is an error, even if the program carried on."""
    made: list[Simulator] = []

    def make(*arguments: Any, **options: Any) -> Simulator:
        made.append(Simulator(*arguments, **options))
        return made[-1]

    yield make
    for sim in made:
        sim.close()
    if crashes := [crash for sim in made for crash in sim.serial.crashes]:
        pytest.fail("The program crashed:\n" + "\n".join(crashes), pytrace=False)
