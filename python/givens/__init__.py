"""Givens checks sudoku puzzles before they are published. This package holds its command."""

from importlib.metadata import files
from pathlib import Path

__all__ = ["executable"]


def executable() -> Path:
    """The `givens` command of this installation, which need not be on the PATH."""
    for file in files("givens") or []:
        if file.name in ("givens", "givens.exe"):
            return Path(str(file.locate())).resolve()
    raise FileNotFoundError("this installation of givens has no command; install it again")
