"""Reading files, and saving games to them."""

import codecs
import errno
import os
import shutil
from pathlib import Path

from ttt import LimitError, TicTacToe, TicTacToeError
from ttt._ttt import MAX_TEXT


def read(name: str) -> bytes:
    path = os.path.expanduser(name)  # The shells of Windows leave a ~ as it is.
    if name != "-" and os.path.isdir(path):  # Windows would say that permission is denied.
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
    data = bytearray()
    with open(0 if name == "-" else path, "rb", closefd=name != "-") as file:
        while chunk := file.read1():
            data += chunk
            # Core enforces the real limit. This check only stops an endless file, and leaves room
            # for UTF-16.
            if len(data) > 2 * MAX_TEXT + len(codecs.BOM):
                raise LimitError(f"the text is longer than {MAX_TEXT >> 20} MiB")
    return bytes(data)


class Saver:
    """Saves a game, and remembers the files that hold nothing but an earlier state of it."""

    def __init__(self, opened: str | None = None) -> None:
        """`opened` is the JSON that the game came from."""
        self._own = {_stamp(opened)} if opened else set()

    def would_lose_a_file(self, name: str) -> bool:
        return os.path.isfile(os.path.expanduser(name)) and _stamp(name) not in self._own

    def save(self, game: TicTacToe, name: str) -> None:
        try:
            if not os.path.basename(name):
                raise OSError("that names a folder")
            form = {".psq": "psq", ".sgf": "sgf"}.get(Path(name).suffix.lower())
            text = game.to_record(form).rstrip() if form else game.to_json()
            _replace(Path(os.path.realpath(os.path.expanduser(name))), text + "\n")
            self._own.add(_stamp(name))
        except (OSError, ValueError) as error:
            raise TicTacToeError(f"cannot save to {name}: {cause(error)}") from None


def _stamp(name: str) -> tuple[int, ...]:
    """Tells a file under any of its names, until another program changes it."""
    found = os.stat(os.path.expanduser(name))
    return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns


def _replace(path: Path, text: str) -> None:
    """Write beside the file and then rename, so that a failure leaves the older file whole."""
    # A rename would replace even a device or a read-only file, so both are refused first.
    if path.exists() and not path.is_file():
        raise OSError("it is not a regular file")
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    # A file from `tempfile` would be private to its owner, on Windows even after `copymode`.
    draft = path.with_name(f".ttt-{os.urandom(8).hex()}")
    try:
        draft.touch(0o600 if path.exists() else 0o666, exist_ok=False)
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def cause(error: Exception) -> str:
    """The error's message without "[Errno 2]", and its notes, such as which move was refused."""
    return ", ".join(
        [getattr(error, "strerror", None) or str(error), *getattr(error, "__notes__", [])]
    )
