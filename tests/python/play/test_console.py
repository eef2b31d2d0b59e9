"""`ttt` in a Windows console. Each scene runs in a hidden one, as `python FILE SCENE`."""

import ctypes
import json
import os
import signal
import struct
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")

TTT = [sys.executable, "-m", "ttt"]
SHOWS_ESCAPES = 0x4


class Console:
    def __init__(self):
        self.keyboard, self.screen = (os.open(name, os.O_RDWR) for name in ("CONIN$", "CONOUT$"))
        self.call("SetConsoleMode", self.screen, self.mode() & ~SHOWS_ESCAPES)
        # A parent may have had Ctrl-C ignored. The scene's child must heed it, and the scene not.
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
        signal.signal(signal.SIGINT, lambda *_: None)

    def call(self, function, file, *arguments):
        """The number that the function writes to its last parameter."""
        import msvcrt

        handle, number = ctypes.c_void_p(msvcrt.get_osfhandle(file)), ctypes.c_ulong()
        assert getattr(ctypes.windll.kernel32, function)(handle, *arguments, ctypes.byref(number))
        return number.value

    def mode(self):
        return self.call("GetConsoleMode", self.screen)

    def start(self, *arguments, stdin=None):
        streams = {"stdin": stdin or self.keyboard, "stdout": self.screen, "stderr": self.screen}
        self.child = subprocess.Popen([*TTT, *arguments], **streams)
        return self.child

    def type(self, text):
        for key in map(ord, text):
            event = struct.pack("<HxxiHHHHI", 1, True, 1, key if key == 13 else 0, 0, key, 0)
            self.call("WriteConsoleInputW", self.keyboard, event, 1)

    def text(self):
        text = ctypes.create_unicode_buffer(20_000)
        self.call("ReadConsoleOutputCharacterW", self.screen, text, len(text) - 1, 0)
        return " ".join(text.value.split())

    def wait_until(self, is_done):
        deadline = time.monotonic() + 60
        while not is_done():
            assert time.monotonic() < deadline, self.text()
            time.sleep(0.05)


def piped_board(console):
    child = console.start("play", "-", stdin=subprocess.PIPE)
    child.stdin.write(b"XX./OO./...")
    child.stdin.close()
    console.type("save партия.json\rc1\r")


def interrupted(words, *arguments):
    def scene(console):
        child = console.start(*arguments)
        console.wait_until(lambda: words in console.text())
        ctypes.windll.kernel32.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
        # The bare event does not end a wait for a line, so Enter is pressed until it is heard.
        console.wait_until(lambda: console.type("\r") or child.poll() is not None)

    return scene


SCENES = {
    "piped": piped_board,
    "play": interrupted("X to move:", "play"),
    "solve": interrupted("Solving:", "solve", "-n", "15", "-k", "5"),
    "web": interrupted("Play at", "web", "--no-browser", "--port", "0"),
}


def watch(scene, folder):
    """The exit status, the text on the screen, and whether the console now shows colours."""
    hidden = {"creationflags": subprocess.CREATE_NO_WINDOW, "stdin": subprocess.DEVNULL}
    done = subprocess.run(
        [sys.executable, __file__, scene], cwd=folder, capture_output=True, **hidden
    )
    assert done.returncode == 0, done.stderr
    status, text, mode = json.loads(done.stdout)
    assert "Traceback" not in text
    return status, text, bool(mode & SHOWS_ESCAPES)


def test_a_piped_board_is_played_from_the_keyboard_in_colour(tmp_path, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("TERM", raising=False)
    status, text, has_colour = watch("piped", tmp_path)
    assert (status, has_colour) == (0, True)
    assert text.endswith("Winner X at row[1]")
    assert [path.name for path in tmp_path.iterdir()] == ["партия.json"]


@pytest.mark.parametrize(("scene", "status"), [("play", 0), ("solve", 130), ("web", 0)])
def test_ctrl_c(scene, status, tmp_path):
    assert watch(scene, tmp_path)[0] == status


if __name__ == "__main__":
    console = Console()
    try:
        SCENES[sys.argv[1]](console)
        print(json.dumps([console.child.wait(60), console.text(), console.mode()]))
    finally:
        console.child.kill()
