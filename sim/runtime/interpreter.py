"""Runs a drive's files as a board would: its own modules, imports, print and open.

Nothing of the desktop's is patched, so simulators can run side by side.
"""

import __future__

import ast
import builtins
import errno
import importlib
import io
import os
import traceback
from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib.util import resolve_name
from pathlib import Path
from types import CodeType, ModuleType
from typing import IO, Any

from sim.hardware.board import Board
from sim.runtime import modules
from sim.runtime.console import Console
from sim.runtime.drive import Drive

_OUR_FOLDER = str(Path(__file__).resolve().parents[1]) + os.sep


class CtrlC(KeyboardInterrupt):
    """Typed at the board's console, as opposed to the desktop's."""


class Interpreter:
    def __init__(self, board: Board, drive: Drive, console: Console) -> None:
        self._drive = drive
        self._console = console
        self._modules = modules.stand_ins(board, drive, console, self._report)
        self._modules["io"] = modules.module(
            "io", BytesIO=io.BytesIO, StringIO=io.StringIO, open=self._open
        )
        self._builtins = vars(builtins) | {
            "__import__": self._import,
            "__spin__": board.clock.spin,
            "input": self._input,
            "open": self._open,
            "print": self._print,
        }

    def run_boot(self) -> None:
        """USB devices can be turned off here, though no program can use them."""
        for name in ("usb_hid", "usb_midi"):
            self._modules[name] = modules.module(name, disable=lambda: None)
        if self._drive.find("boot.py"):
            self.run("boot.py")

    def run(self, name: str) -> None:
        try:
            path = self._drive.find(name)
            if path is None:
                raise OSError(errno.ENOENT, "No such file/directory", name)
            self._execute(ModuleType("__main__"), name, path)
        except CtrlC:
            self._console.write("KeyboardInterrupt\n")
        except SystemExit as stop:
            if isinstance(stop.code, str):
                self._console.write(stop.code + "\n")
            if stop.code:
                self._console.crashes.append(f"{name} exited with {stop.code}")
        except Exception as error:
            self._report(error)

    def _execute(self, module: ModuleType, name: str, path: Path) -> None:
        vars(module).update(__builtins__=self._builtins, __file__=name)
        exec(_compile(path.read_bytes(), str(path)), vars(module))

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: object = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        name = resolve_name("." * level + name, (globals or {}).get("__package__"))
        module = self._load(name)
        if not fromlist:
            return self._modules[name.partition(".")[0]]
        for member in fromlist:
            if member not in vars(module) and self._locate(f"{name}.{member}"):
                self._load(f"{name}.{member}")
        return module

    def _load(self, name: str) -> ModuleType:
        parent_name, _, last = name.rpartition(".")
        parent = self._load(parent_name) if parent_name else None
        if name in self._modules:
            return self._modules[name]
        if name in modules.BORROWED:
            return self._modules.setdefault(name, importlib.import_module(name))
        found = self._locate(name)
        if found is None:
            raise ImportError(self._why_not(name))
        module = self._modules[name] = ModuleType(name)
        file, path = found
        module.__package__ = name if path.is_dir() or path.stem == "__init__" else parent_name
        try:
            if path.is_file():
                self._execute(module, file, path)
        except BaseException:
            del self._modules[name]
            raise
        if parent:
            setattr(parent, last, module)
        return module

    def _locate(self, name: str, endings: Sequence[str] = ()) -> tuple[str, Path] | None:
        for ending in endings or ("/__init__.py", ".py", ""):
            for folder in self._modules["sys"].path:
                file = f"{folder.rstrip('/')}/{name.replace('.', '/')}{ending}"
                path = self._drive.find(file)
                if path and (ending or path.is_dir()):
                    return file, path
        return None

    def _why_not(self, name: str) -> str:
        if self._locate(name, (".mpy",)):
            return f"'{name}' is an .mpy file, which the simulator cannot run. Use its .py source."
        return f"no module named '{name}': it is not in lib/, and the simulator does not emulate it"

    def _open(self, name: str, mode: str = "r", encoding: str = "utf-8") -> IO[Any]:
        if set(mode) & set("wax+"):
            raise OSError(errno.EROFS, "Read-only filesystem")
        data = self._drive.read(name)
        if data is None:
            raise OSError(errno.ENOENT, "No such file/directory", name)
        return io.BytesIO(data) if "b" in mode else io.StringIO(data.decode())

    def _print(self, *values: object, file: Any = None, **options: Any) -> None:
        print(*values, file=file or self._console, **options)

    def _input(self, prompt: str = "") -> str:
        raise NotImplementedError("input() is not emulated by the simulator")

    def _report(self, error: BaseException) -> None:
        """A traceback as a board would show it: without the simulator's own frames."""
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [
            frame
            for frame in report.stack
            if not frame.filename.startswith(_OUR_FOLDER) or frame.filename.endswith("code.py")
        ]
        text = "".join(report.format(chain=False))
        self._console.crashes.append(text)
        self._console.write(text)


@lru_cache(maxsize=256)
def _compile(source: bytes, filename: str) -> CodeType:
    """As on a board, annotations are never evaluated. Each `while` pass tells the clock."""
    tree = ast.parse(source, filename)
    for node in ast.walk(tree):
        if isinstance(node, ast.While):
            spin = ast.parse("__spin__()").body[0]
            node.body.insert(0, ast.increment_lineno(spin, node.lineno - 1))
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(tree, filename, "exec", flags, dont_inherit=True)
    return code
