"""The wheel of `make dist`, away from the checkout."""

import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from packaging.tags import sys_tags
from packaging.utils import parse_wheel_filename

from tools import EXAMPLE_GAME, IS_WINDOWS, ROOT, VERSION, python_versions, run

SCRIPTS, MODULE = ("Scripts", "_ttt.pyd") if IS_WINDOWS else ("bin", "_ttt.abi3.so")


@pytest.fixture
def wheel():
    wheels, tags = ROOT.glob("dist/*.whl"), set(sys_tags())
    [wheel] = (each for each in wheels if parse_wheel_filename(each.name)[3] & tags)
    return wheel


def test_one_small_wheel_serves_every_version(wheel):
    assert wheel.name.startswith(f"ttt_engine-{VERSION}-cp311-abi3-")
    assert wheel.stat().st_size < 2_500_000  # Connect Four's book takes 0.6 MB.


def test_it_holds_every_file_of_the_package(wheel):
    files = [path for path in (ROOT / "python/ttt").rglob("*") if path.is_file()]
    sources = [path for path in files if path.suffix not in (".pyc", ".pyd", ".so")]
    expected = {path.relative_to(ROOT / "python").as_posix() for path in sources}
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if name.startswith("ttt/")}
    assert packed == expected | {"ttt/py.typed", f"ttt/{MODULE}"}


@pytest.mark.parametrize("python", python_versions())
def test_it_runs_alone_in_an_empty_environment(wheel, python, tmp_path):
    run(python, "-m", "venv", "--without-pip", tmp_path / "env")
    scripts = tmp_path / "env" / SCRIPTS
    python = shutil.which("python", path=scripts)
    pip = [sys.executable, "-m", "pip", "--python", python]
    run(*pip, "install", "--no-index", wheel)
    assert run(*pip, "list", "--format=freeze").split() == [f"ttt-engine=={VERSION}"]

    shutil.copy(ROOT / "python/examples/game.py", tmp_path)
    assert run(python, "-I", "game.py", cwd=tmp_path) == EXAMPLE_GAME
    assert run(scripts / "ttt", "play", "--x", "hard", cwd=tmp_path).endswith("Draw\n")
    run(python, "-Ic", "import ttt._web", cwd=tmp_path)
    assert run(python, "-Ic", "import ttt; print(ttt.__version__)", cwd=tmp_path) == f"{VERSION}\n"

    for module, extra in ("ttt.batch", b"batch"), ("ttt.envs", b"rl"):
        errors = subprocess.run([python, "-Ic", f"import {module}"], capture_output=True).stderr
        assert errors.splitlines()[-1].endswith(b': pip install "ttt-engine[%s]"' % extra)


def test_the_batch_has_an_extra_of_numpy_alone(wheel):
    metadata = zipfile.ZipFile(wheel).read(f"ttt_engine-{VERSION}.dist-info/METADATA").decode()
    assert re.findall(r"Requires-Dist: (\w+).*extra == .batch.", metadata) == ["numpy"]
