"""What the tests of more than one language share."""

import functools
import os
import re
import shutil
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
VERSION = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]
EXAMPLE_GAME = "|X| |O|\n|O|O| |\n|X|X|X|\nWinner X at row[3]\n"
TTT = [sys.executable, "-m", "ttt"]
IS_WINDOWS = sys.platform == "win32"

unix = pytest.mark.skipif(IS_WINDOWS, reason="needs the terminals, shell or files of Unix")


def run(*command, cwd=ROOT, **variables):
    """The output of a command that must succeed."""
    env = os.environ | {name: str(value) for name, value in variables.items()}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def command(*arguments, typed="", **options):
    """The exit status, output and errors of `ttt`, which must not end in a traceback."""
    typed = typed.encode() if isinstance(typed, str) else typed
    done = subprocess.run(
        [*TTT, *arguments], input=typed, capture_output=True, timeout=60, **options
    )
    assert b"Traceback" not in done.stderr
    texts = (data.decode().replace(os.linesep, "\n") for data in (done.stdout, done.stderr))
    return done.returncode, *texts


def heed_ctrl_c():
    """For `preexec_fn`. A shell makes its background jobs ignore Ctrl-C, and their children too."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def examples(page, language):
    """The page's blocks of code in one language."""
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


PROBE = """
import os, sys, sysconfig, ensurepip
assert sys.implementation.name == "cpython" and sys.version_info >= (3, 11)
assert not sysconfig.get_config_var("Py_GIL_DISABLED")
print("%d.%d" % sys.version_info[:2])
"""


@functools.cache
def python_versions():
    """One of each version that the wheel is for: this one, and those on PATH or in pyenv."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    on_path = filter(None, (shutil.which(f"python3.{minor}") for minor in range(11, 30)))
    found = {}
    for python in [sys.executable, *on_path, *pyenv.glob("versions/3.*/bin/python")]:
        probe = subprocess.run([python, "-c", PROBE], capture_output=True, text=True)
        if probe.returncode == 0:
            found.setdefault(probe.stdout.strip(), python)
    return [pytest.param(python, id=version) for version, python in found.items()]
