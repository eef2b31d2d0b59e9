"""With little memory to spare, a job past a limit is still refused, and nothing aborts."""

import sys

import pytest

from tools import run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's count of pages")


def capped(setup, call, megabytes=10):
    """The result of the call with so much to spare, or the name of its error."""
    script = f"""
import resource, sys, ttt
from ttt import TicTacToe
{setup}
cap = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize() + ({megabytes} << 20)
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
try:
    print({call})
except MemoryError:  # NumPy raises a subclass.
    print("MemoryError")
except Exception as error:
    print(type(error).__name__)
"""
    return run(sys.executable, "-c", script, RUST_BACKTRACE=0).strip()


@pytest.mark.parametrize("call", ["from_board(text)", "from_board([text])", "from_json(text)"])
@pytest.mark.parametrize(("length", "error"), [(2**27 + 1, "LimitError"), (2**24, "MemoryError")])
def test_long_text(call, length, error):
    assert capped(f"text = 'é' * {length}", f"TicTacToe.{call}") == error


@pytest.mark.parametrize("string", [r"'\x7f' * 2**23", r"""'\\"' + '1' * 2**23"""])
def test_a_saved_game_with_a_long_string(string):
    setup = f"""text = '{{"format":"%s"}}' % ({string})"""
    assert capped(setup, "TicTacToe.from_json(text)") == "BoardFormatError"


def test_long_text_in_c(prefix):
    setup = rf"from ctypes import *; c, text = CDLL('{prefix}/lib/libttt.so'), b'\xe9' * (2**27+1)"
    assert capped(setup, "c.ttt_from_board(text, 0, 0, byref(c_void_p()))") == "-5"


def test_a_search_refuses_a_long_game():
    setup = "game = TicTacToe(10**6); game.move_many((i, 0) for i in range(10**6))"
    assert capped(setup, "ttt.solve(game)") == "LimitError"


def test_the_command_line_says_when_memory_runs_out():
    setup = (
        "from ttt._cli import main; sys.argv[1:], sys.stderr = ['judge', '/dev/zero'], sys.stdout"
    )
    assert capped(setup, "main()") == "ttt: out of memory\n1"


@pytest.mark.parametrize(
    "call", ["empty.legal_moves()", "won.board", "won.history", "won.winning_lines[0].cells"]
)
def test_long_lists(call):
    setup = """
empty, won = (TicTacToe(250_000, cols=1, k=250_000) for _ in range(2))
for row in range(250_000):
    won.move(row, 0, 1)
"""
    assert capped(setup, call) == "MemoryError"


@pytest.mark.parametrize(
    ("megabytes", "outcome"), [(40, "MemoryError"), (240, "MemoryError"), (600, "stepped")]
)
def test_the_largest_batch(megabytes, outcome):
    call = "(batch := Batch(2**20, 8, k=4)).step(batch.sample()) and 'stepped'"
    assert capped("from ttt.batch import Batch", call, megabytes) == outcome


@pytest.mark.parametrize(
    ("simulations", "outcome"), [(100, "400"), (10**5, "MemoryError"), (10**6, "LimitError")]
)
def test_trees_take_memory_as_they_grow(simulations, outcome):
    setup = """
import numpy as np
from ttt.batch import Batch
batch, answer = Batch(4, 32, k=5), (np.zeros((4, 1024)), np.zeros(4))
"""
    call = f"batch.search(lambda *_: answer, simulations={simulations}).visits.sum()"
    assert capped(setup, call) == outcome


def test_encode_refuses_before_it_holds_too_many_games():
    setup = """
from ttt.batch import encode
def games():
    while True:
        yield (game := TicTacToe(200, k=5))
        game.play(0, 0)
"""
    assert capped(setup, "encode(games())") == "LimitError"


# A child for each cap makes the call, and exits with 0 if it worked and 3 if memory ran out.
SWEEP = """
import array, copy, ctypes, os, pickle, resource, ttt
from ttt import TicTacToe

MOVES = [(i // 200, i % 200, 1 + (i // 400 + i) % 2) for i in range(30_000)]
GRAVITY = ttt.Rules(200, k=5, variant="gravity")
numbers = memoryview(array.array("i", [n for move in MOVES for n in move]))
game, dense, wide = TicTacToe(10**6, k=5), TicTacToe(200, k=5), TicTacToe(1024, k=5)
game.move_many(MOVES), dense.move_many(MOVES)
saved, board, rows, column = game.to_json(), str(dense), dense.board, "| |\\n" * 30_000

c, handle = ctypes.CDLL("{library}"), ctypes.c_void_p()
c.malloc.restype = ctypes.c_void_p
def check(code):
    if code == -17: raise MemoryError
    assert code >= 0, code
c_saved, c_board = saved.encode(), b"a \\xe9 title\\n\\n" + board.encode()
out = ctypes.byref(handle)
check(c.ttt_from_json(c_saved, out))

def attempt(spare):
    # Takes what the allocator already holds, so that each cap counts.
    cap = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (cap, -1))
    while c.malloc(1 << 14): pass
    resource.setrlimit(resource.RLIMIT_AS, (cap + spare, -1))
    try:
        {call}
    except MemoryError:
        return 3
    return 0

outcomes = []
for step in range(40):
    if not (child := os.fork()):
        os._exit(attempt(int(200_000 * 1.2**step)))
    outcomes.append(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    if outcomes[-1] != 3: break
print(outcomes[0], outcomes[-1])
"""


@pytest.mark.parametrize(
    "call",
    [
        "TicTacToe(10**6).move(0, 0, 1)",
        "new = TicTacToe(10**6, k=5); [new.move(*move) for move in MOVES]",
        "TicTacToe(600, k=5).move_many(MOVES)",
        "TicTacToe(10**6).move_many(numbers.cast('B').cast('i', (30_000, 3)))",
        "TicTacToe(10**6, k=4, variant='gravity').drop(0)",
        "[new.play(0, 0) for new in [TicTacToe(32, k=5) for _ in range(3000)]]",
        "copy.deepcopy(game)",
        "TicTacToe(32, k=5).to_svg(notes={divmod(i, 32): '&' * 256 for i in range(1024)})",
        "game.has_open_line(1)",
        "game.history",
        "pickle.loads(pickle.dumps(game))",
        "TicTacToe.from_json(saved)",
        "str(wide), wide.key(canonical=True)",
        "TicTacToe.from_board(board, k=5, first=None)",
        "TicTacToe.from_board(rows, k=5, first=None)",
        "TicTacToe.from_board(rows[::-1], rules=GRAVITY, first=None)",
        "TicTacToe.from_board(board.splitlines(), k=5, first=None)",
        "TicTacToe.from_board('XO' + '/' * 999, rules=ttt.Rules(1000, k=5))",
        "ttt.read(c_board.decode('latin-1').encode('utf-16'), k=5, first=None)",
        "[each.info for each in ttt.read_records(b'(;SZ[3]PB[%s])' % (b'\\xe9' * 300_000))]",
        "TicTacToe.from_board(column, k=5, first=None)",
        "ttt.best_move(TicTacToe(32, k=6), time_limit=0.1)",
        "ttt.best_move(TicTacToe(ttt.RENJU), node_limit=2000)",
        "ttt.Engine(1, threads=2).think(TicTacToe(ttt.GOMOKU), node_limit=5000)",
        "check(c.ttt_copy(handle, out))",
        "check(c.ttt_to_json(handle, None, 0))",
        "check(c.ttt_from_json(c_saved, out))",
        "check(c.ttt_from_board(c_board, 5, 2, out))",
    ],
)
def test_every_cap_gives_the_result_or_an_error(prefix, call):
    script = SWEEP.format(call=call, library=prefix / "lib/libttt.so")
    assert run(sys.executable, "-c", script, RUST_BACKTRACE=0) == "3 0\n"


def test_a_search_leaves_itself_room_beside_its_table():
    call = "ttt.solve(TicTacToe(4, cols=12, k=4), time_limit=1)"
    assert capped("ttt.Solution", call, megabytes=1) == "TimeoutError"
