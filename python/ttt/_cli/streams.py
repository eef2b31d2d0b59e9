"""The standard streams, made to work alike on Unix and Windows."""

import errno
import io
import os
import sys
from contextlib import suppress

_IS_WINDOWS = sys.platform == "win32"


def prepare() -> None:
    """Replace a closed stream with the null device, and escape what a stream cannot encode."""
    # Windows gives a pipe or a file its old code page, in which most names cannot be written.
    encoding = "utf-8" if _IS_WINDOWS and not os.getenv("PYTHONIOENCODING") else None
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def listen_to_keyboard() -> None:
    """Make the keyboard the standard input, if there is one."""
    name, encoding = ("CONIN$", "utf-8") if _IS_WINDOWS else ("/dev/tty", None)
    with suppress(OSError):
        sys.stdin = open(name, encoding=encoding, errors="backslashreplace")  # noqa: SIM115


def enable_colour() -> bool:
    """Whether the output shows colours. A Windows console has to be asked to."""
    if not sys.stdout.isatty() or os.getenv("NO_COLOR") or os.getenv("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        import msvcrt
        from ctypes import byref, windll, wintypes

        console, mode = wintypes.HANDLE(msvcrt.get_osfhandle(sys.stdout.fileno())), wintypes.DWORD()
        escapes = 0x1 | 0x4  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING.
        return bool(
            windll.kernel32.GetConsoleMode(console, byref(mode))
            and windll.kernel32.SetConsoleMode(console, mode.value | escapes)
        )
    return True


def is_broken_pipe(error: OSError) -> bool:
    """Windows reports a write that nobody reads as an invalid argument."""
    return isinstance(error, BrokenPipeError) or (_IS_WINDOWS and error.errno == errno.EINVAL)
