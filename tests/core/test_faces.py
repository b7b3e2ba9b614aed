import pytest

from memory_core import colors
from memory_core.faces import COLORBLIND, STANDARD, Faces
from sim.looks import VISIONS, name_of
from tests.tools.colors import distance


def test_standard_cards_are_far_apart():
    assert distance([color for _, color in STANDARD], "typical") >= 21


@pytest.mark.parametrize("vision", VISIONS)
def test_colorblind_cards_are_far_apart_for_every_vision(vision):
    assert distance([color for _, color in COLORBLIND], vision) >= 18


def test_the_model_sees_what_color_blindness_does_to_the_standard_cards():
    assert distance([color for _, color in STANDARD], "deutan") < 10


@pytest.mark.parametrize(("cards", "count"), [("standard", 32), ("colorblind", 16)])
def test_faces_are_distinct_and_never_dark(cards, count):
    faces = Faces(cards)
    seconds = {tuple(faces.color(face, slot) for slot in range(8)) for face in range(faces.count)}
    assert len(seconds) == len({faces.name(face) for face in range(count)}) == count
    assert all(colors.dim(color, 1) for second in seconds for color in second)


@pytest.mark.parametrize(("name", "color"), STANDARD + COLORBLIND)
def test_hues_hold_down_to_the_lowest_brightness(name, color):
    assert {name_of(tuple(colors.dim(color, n).to_bytes(3))) for n in range(12, 257)} == {name}


def test_own_colors_are_named_truthfully():
    faces = Faces("standard", [0x00FF00, 0x123456, 3, 4, 5, 6, 7, 8])
    assert [faces.name(0), faces.name(9)] == ["green", "#123456, slow"]
