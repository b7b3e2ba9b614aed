"""Finds the CIRCUITPY drive, and refuses one that cannot take the game."""

import os
import re
import sys
from pathlib import Path

import psutil

from sim.errors import UserError

MANIFEST = "trellis-memory.json"
_SYSTEM_NAMES = {"System Volume Information", "$RECYCLE.BIN", "lost+found"}


def find() -> Path:
    """Every CircuitPython drive has a boot_out.txt, whatever its label or drive letter."""
    drives = sorted({mount for mount in _mounts() if _banner(mount)})
    if not drives:
        raise UserError(
            "no CIRCUITPY drive found. Connect the board with a data cable, or name the drive"
        )
    if len(drives) > 1:
        raise UserError(f"several CircuitPython drives; name one: {', '.join(map(str, drives))}")
    return drives[0]


def check(drive: Path, force: bool) -> None:
    if not drive.is_dir():
        raise UserError(f"{drive} is not a folder")
    banner = _banner(drive)
    if banner:
        version = re.search(r"CircuitPython ([0-9]{1,4})\.\S*", banner)
        if version and int(version[1]) < 9:
            raise UserError(f"{drive} runs {version[0]}; the game needs CircuitPython 9 or later")
        if "samd21" in banner.lower():
            raise UserError(f"{drive} is a SAMD21 board, which has too little memory for the game")
    elif not force:
        raise UserError(
            f"{drive} is no CircuitPython drive: it has no boot_out.txt from one."
            " To fill an empty folder, add --force"
        )
    elif not (drive / MANIFEST).exists() and {p.name for p in drive.glob("[!.]*")} - _SYSTEM_NAMES:
        raise UserError(f"{drive} is no CircuitPython drive, and --force needs an empty folder")
    if _read_only(drive):
        raise UserError(f"{drive} is read-only. Reset the board; see whether boot.py remounts it")


def block_bytes(drive: Path) -> int:
    """A file takes up a whole number of these."""
    return 1024 if sys.platform == "win32" else os.statvfs(drive).f_frsize


def _read_only(drive: Path) -> bool:
    if sys.platform == "win32":  # os.access knows nothing of volumes there
        volumes = [p for p in psutil.disk_partitions() if Path(p.mountpoint) == Path(drive.anchor)]
        return any({"ro", "readonly"} & set(volume.opts.split(",")) for volume in volumes)
    return not os.access(drive, os.W_OK)


def _mounts() -> list[Path]:
    # Local FAT volumes only: a look at a network mount can hang.
    kinds = ("fat", "msdos", "fuseblk", "lifs", "drvfs", "9p")
    return [
        Path(partition.mountpoint)
        for partition in psutil.disk_partitions(all=True)
        if any(kind in partition.fstype.lower() for kind in kinds)
    ]


def _banner(drive: Path) -> str:
    """The line of boot_out.txt that gives the version, the board and the chip, or ""."""
    try:
        with (drive / "boot_out.txt").open("rb") as file:
            text = file.read(4096).decode(errors="replace")
    except OSError:
        return ""
    return next((line for line in text.splitlines() if "CircuitPython" in line), "")
