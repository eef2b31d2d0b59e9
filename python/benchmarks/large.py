"""The time and the memory that the largest games and texts take. It needs Linux."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from ttt import TicTacToe, read_records

SIDE, MOST_MOVES = 10**6, 2**22


def game(moves: int, n: int) -> TicTacToe:
    """Alternate play, row by row, in a pattern with no three in a line. `n` is a multiple of 4."""
    cells = [divmod(index, n) for index in range(moves)]
    sides = [[(r, c) for r, c in cells if (r + c // 2) % 2 == side] for side in (0, 1)]
    played = TicTacToe(n, k=5)
    played.move_many(cell for pair in zip(*sides, strict=True) for cell in pair)
    return played


def fill(moves: int, k: int) -> None:
    played = TicTacToe(SIDE, k=k)
    for index in range(moves):
        row, col = divmod(index, SIDE)
        played.move(row, col, 1 + (row + col // 2) % 2)


# Each job gets the text that its first function makes.
JOBS: dict[str, tuple[Callable[[], str], Callable[[str], object]]] = {
    "a million moves, k = n": (str, lambda _: fill(10**6, SIDE)),
    "a million moves, k = 5": (str, lambda _: fill(10**6, 5)),
    "the longest game, k = n": (str, lambda _: fill(MOST_MOVES, SIDE)),
    "the longest game, k = 5": (str, lambda _: fill(MOST_MOVES, 5)),
    "from_json, a million moves": (lambda: game(10**6, 1000).to_json(), TicTacToe.from_json),
    "from_board, 1000x1000": (
        lambda: str(game(10**6, 1000)),
        lambda text: TicTacToe.from_board(text, k=5),
    ),
    "read_records, 100,000 games": (
        lambda: game(40, 20).to_record("sgf") * 100_000,
        lambda text: sum(1 for _ in read_records(text)),
    ),
}


def megabytes(field: str) -> float:
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) / 1000


def measure(name: str, path: str) -> None:
    text = Path(path).read_text()
    Path("/proc/self/clear_refs").write_text("5")  # This resets the peak.
    before, start = megabytes("VmRSS"), time.process_time()
    JOBS[name][1](text)
    print(f"{name:28} {time.process_time() - start:5.2f} s {megabytes('VmHWM') - before:5.0f} MB")


def main() -> None:
    print(flush=True)
    for name, (make, _) in JOBS.items():
        # A new process has no freed memory that the job could use unseen.
        with tempfile.NamedTemporaryFile("w") as file:
            file.write(make())
            file.flush()
            subprocess.run([sys.executable, __file__, name, file.name], check=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        measure(*sys.argv[1:])
    else:
        main()
