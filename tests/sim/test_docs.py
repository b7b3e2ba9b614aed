"""The docs say what the code does."""

import re
from pathlib import Path

import pytest

from sim.scripts.parser import USAGE
from sim.settings import reference_table

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_and_named_files_exist(path):
    text = path.read_text(encoding="utf-8")
    targets = [path.parent / link for link in re.findall(r"\]\(([^)#]+)", text)]
    targets += [ROOT / name for name in re.findall(r"`((?:tests|sim|memory_core)/[\w/.]*)`", text)]
    assert [target for target in targets if not target.exists()] == []


def test_the_settings_table():
    if reference_table() not in page("settings.md"):
        pytest.fail(f"docs/settings.md needs this table:\n{reference_table()}", pytrace=False)


def test_every_step_is_documented():
    assert [step for step in USAGE if f"`{step}" not in page("scripts.md")] == []


def test_the_script_example(trellis, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    trellis().run(page("scripts.md").split("```")[1])
    assert (tmp_path / "after.png").exists()


def test_the_fixture_example(trellis, monkeypatch):
    monkeypatch.chdir(ROOT)
    example = {}
    exec(page("your-program.md").split("```python")[1].split("```")[0], example)
    example["test_a_press_paints_its_key"](trellis)
