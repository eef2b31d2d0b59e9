"""Writes the Python reference into the folder that is given. `make docs` runs it."""

import sys
from dataclasses import is_dataclass
from pathlib import Path

import pdoc

import ttt
from ttt import _results

# The results load late, and name the package as their module. pdoc needs them, and their source.
for name, result in vars(_results).items():
    if isinstance(result, type) and is_dataclass(result):
        result.__module__ = _results.__name__
        setattr(ttt, name, result)

pdoc.pdoc("ttt", "ttt.batch", "ttt.envs", output_directory=Path(sys.argv[1]))
