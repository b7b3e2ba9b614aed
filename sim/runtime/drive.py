"""The files that a board has: the game and Adafruit's drivers, or someone else's program."""

import posixpath
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import memory_board
import memory_core

# Only the files that a NeoTrellis needs.
_DRIVERS = {
    "adafruit-circuitpython-busdevice": ("adafruit_bus_device/", "__init__ i2c_device"),
    "adafruit-circuitpython-neotrellis": ("adafruit_neotrellis/", "__init__ neotrellis"),
    "adafruit-circuitpython-pixelbuf": ("", "adafruit_pixelbuf"),
    "adafruit-circuitpython-seesaw": ("adafruit_seesaw/", "__init__ keypad neopixel samd09 seesaw"),
}


def game_folder() -> Path:
    """Where code.py and boot.py are: data in an installed wheel, else the checkout's root."""
    package = Path(__file__).resolve().parents[1]
    return package / "data" if (package / "data").is_dir() else package.parent


def _game_mounts() -> dict[str, Path]:
    return {
        "boot.py": game_folder() / "boot.py",
        "code.py": game_folder() / "code.py",
        "memory_core": Path(memory_core.__file__).parent,
        "lib/memory_board": Path(memory_board.__file__).parent,
    }


@cache
def _driver_mounts() -> dict[str, Path]:
    mounts = {}
    for project, (folder, modules) in _DRIVERS.items():
        top = folder.rstrip("/") or modules + ".py"
        mounts[f"lib/{top}"] = Path(str(distribution(project).locate_file(top)))
    return mounts


def shipped_files() -> dict[str, Path]:
    """All that goes on a board, by its path on the drive."""
    files = {}
    for name, path in _game_mounts().items():
        for source in sorted(path.rglob("[!.]*.py")) if path.is_dir() else [path]:
            files[(name / source.relative_to(path)).as_posix()] = source
    del files["lib/memory_board/file_memory.py"]  # for computers only
    for project, (folder, modules) in _DRIVERS.items():
        installed = distribution(project)
        for module in modules.split():
            files[f"lib/{folder}{module}.py"] = Path(
                str(installed.locate_file(f"{folder}{module}.py"))
            )
        notice = next(file for file in installed.files or () if file.name == "LICENSE")
        files[f"lib/licenses/{project}.txt"] = Path(notice.locate())
    return files


class Drive:
    def __init__(self, program: Path | None) -> None:
        self.main = program.name if program else "code.py"
        self.folder = program.resolve().parent if program else None
        self.mounts = ({} if program else _game_mounts()) | _driver_mounts()
        self.overlay: dict[str, bytes] = {}  # files that exist only in the simulator
        self.watched: dict[Path, int | None] = {}  # every path looked at, and its stamp then

    def find(self, name: str) -> Path | None:
        """The host's path for a path on the drive. The program's own files come first."""
        name = posixpath.normpath("/" + name).lstrip("/")
        candidates = [self.folder / name] if self.folder else []
        for mount, path in self.mounts.items():
            if name == mount or name.startswith(mount + "/"):
                candidates.append(path / name[len(mount) + 1 :])
        for path in candidates:
            self.watch(path)
            if path.exists():
                return path
        return None

    def read(self, name: str) -> bytes | None:
        if name.lstrip("/") in self.overlay:
            return self.overlay[name.lstrip("/")]
        path = self.find(name)
        return path.read_bytes() if path and path.is_file() else None

    def watch(self, path: Path) -> None:
        self.watched[path] = _stamp(path)

    def changed(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self.watched.items())


def _stamp(path: Path) -> int | None:
    try:
        return 0 if path.is_dir() else path.stat().st_mtime_ns
    except OSError:
        return None
