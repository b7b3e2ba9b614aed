"""Carries a plan out. Cut off at any point, it has lost nothing, and a second run finishes."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sim.deploy import drives
from sim.deploy import plan as planning
from sim.deploy.drives import MANIFEST
from sim.errors import UserError

_DRAFT = ".trellis-memory.tmp"


def deploy(drive: Path | None, force: bool, dry_run: bool, say: Callable[[str], None]) -> None:
    drive = drive or drives.find()
    drives.check(drive, force)
    plan = planning.make(drive)
    _check_room(drive, plan)
    for note in plan.notes:
        say(note)
    manifest = drive / MANIFEST
    current = manifest.is_file() and manifest.read_bytes() == plan.manifest
    if current and not (plan.copies or plan.removals or plan.backups):
        say(f"{drive} is up to date.")
        return
    if dry_run:
        for name, backup in plan.backups.items():
            say(f"Would keep your {name} as {backup}")
        for name in plan.removals:
            say(f"Would remove {name}")
        for name in plan.copies:
            say(f"Would copy {name}")
        say(f"Nothing on {drive} was changed.")
        return
    try:
        _carry_out(drive, plan, say)
    except OSError as error:
        cause = error.strerror or error
        raise UserError(f"writing to {drive} failed ({cause}); run deploy again") from None
    say(f"The game is on {drive}. Eject the drive before you unplug the board.")


def _check_room(drive: Path, plan: planning.Plan) -> None:
    block = drives.block_bytes(drive)

    def blocks(size: int) -> int:
        return -(-size // block)

    # A replaced file gives its room back, but only once its successor is whole.
    freed = [name for name in plan.copies if name not in plan.backups] + plan.removals
    sizes = [len(data) for data in (*plan.copies.values(), plan.interim_manifest)]
    folders = {p for name in (*plan.copies, *plan.backups.values()) for p in (drive / name).parents}
    needed = sum(map(blocks, sizes)) + blocks(max(sizes))
    needed += sum(not folder.exists() for folder in folders)
    needed -= sum(blocks((drive / n).stat().st_size) for n in freed if (drive / n).is_file())
    free = shutil.disk_usage(drive).free
    if plan.copies and needed * block > free:
        raise UserError(
            f"{drive} is too full: the game needs {-(-needed * block // 1024)} KB,"
            f" and {free // 1024} KB are free. Delete some files and empty the trash"
        )


def _carry_out(drive: Path, plan: planning.Plan, say: Callable[[str], None]) -> None:
    _write(drive, MANIFEST, plan.interim_manifest)
    for name, backup in plan.backups.items():
        (drive / backup).parent.mkdir(parents=True, exist_ok=True)
        (drive / name).rename(drive / backup)
        say(f"Kept your {name} as {backup}")
    for name in plan.removals:
        (drive / name).unlink()
        with suppress(OSError):
            (drive / name).parent.rmdir()  # if that was its last file
        say(f"Removed {name}")
    for number, (name, data) in enumerate(plan.copies.items(), 1):
        say(f"[{number}/{len(plan.copies)}] {name}")
        _write(drive, name, data)
    if plan.manifest != plan.interim_manifest:
        _write(drive, MANIFEST, plan.manifest)
    if hasattr(os, "sync"):
        os.sync()  # the directory entries too


def _write(drive: Path, name: str, data: bytes) -> None:
    """A file gets its name only once it is whole, flushed and read back."""
    draft, path = drive / _DRAFT, drive / name
    path.parent.mkdir(parents=True, exist_ok=True)
    draft.unlink(missing_ok=True)
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
        if hasattr(os, "posix_fadvise"):  # read back from the drive, not from the cache
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    if draft.read_bytes() != data:
        raise OSError(f"{name} reads back differently")
    draft.replace(path)
    # macOS keeps attributes in these on a FAT drive.
    for made in (draft, path, *(p for p in path.parents if drive in p.parents)):
        made.with_name("._" + made.name).unlink(missing_ok=True)
