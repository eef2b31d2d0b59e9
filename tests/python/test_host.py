"""The package as a guest: it never takes the interpreter down, and never hides an interruption."""

import copy
import copyreg
import os
import subprocess
import sys

import numpy as np
import pytest

import ttt
from tools import python_versions, run
from ttt import TicTacToe
from ttt.batch import Batch

# Each runs Python code below a Rust frame.
CALLS = {
    "generator": "TicTacToe(3).move_many(nap() or (0, 0) for _ in 'x')",
    "rows": "TicTacToe.from_board(nap() or '...' for _ in 'xyz')",
    "index": "game[Slow(), 0]",
    "seed": "ttt.playouts(game, 1, seed=Slow())",
    "time limit": "ttt.best_move(game, time_limit=Slow())",
    "progress": "ttt.solve(TicTacToe(15, k=6), progress=nap)",
    "stop": "ttt.Engine(threads=2).think(TicTacToe(ttt.RENJU), stop=nap)",
    "state": "game.copy()",
    "notes": "game.to_svg(notes={(Key(), 0): ''})",
    "memory": "ttt.Engine(Slow())",
    "weak reference": "spare.pop()",
}

DAEMON = """
import sys, threading, time, types, weakref
import ttt
from ttt import TicTacToe

def nap(*_):
    inside.set()
    while True:
        time.sleep(0.001)

class Slow(TicTacToe):
    __index__ = __float__ = __getstate__ = nap
    def __init__(self): super().__init__(3)

class Key:
    __index__ = nap

class Lingers:
    def __del__(self, sleep=time.sleep): sleep(0.1)

inside, game, spare = threading.Event(), Slow(), [TicTacToe(3)]
watcher = weakref.ref(spare[0], nap)
# The thread then wakes while the interpreter is shutting down.
sys.modules["lingering"] = types.ModuleType("lingering")
sys.modules["lingering"].lingers = Lingers()
threading.Thread(target=lambda: %s, daemon=True).start()
print(inside.wait(30))
"""


@pytest.mark.parametrize("python", python_versions())
@pytest.mark.parametrize("name", CALLS)
def test_exit_while_a_daemon_thread_is_inside(python, name):
    assert run(python, "-c", DAEMON % CALLS[name], PYTHONPATH=f"{ttt.__path__[0]}/..") == "True\n"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_thread_that_has_left_may_still_end_itself():
    script = """if True:
        import ctypes, os, threading, time, ttt
        def work():
            ttt.TicTacToe(3).history
            ctypes.CDLL(None).pthread_exit(None)
        threading.Thread(target=work, daemon=True).start()
        deadline = time.monotonic() + 30
        while len(os.listdir("/proc/self/task")) > 1 and time.monotonic() < deadline:
            time.sleep(0.01)
        print(len(os.listdir("/proc/self/task")))
    """
    assert run(sys.executable, "-c", script) == "1\n"


def test_the_collector_may_look_at_every_list():
    script = """if True:
        import gc, ttt
        game = ttt.TicTacToe(1, cols=3000, k=3000)
        game.move_many((0, col, 1) for col in range(3000))
        line, tall = game.winning_lines[0], ttt.TicTacToe(3000, cols=2, k=2)
        kinds = list, tuple
        gc.callbacks.append(lambda *_: [[*o] for o in gc.get_objects(0) if type(o) in kinds])
        print(*map(len, (game.history, line.cells, tall.legal_moves(), tall.board)))
    """
    assert run(sys.executable, "-c", script) == "3000 3000 6000 3000\n"


def test_it_refuses_to_load_without_the_gil():
    script = "import sys; sys._is_gil_enabled = lambda: False; import ttt"
    errors = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "ImportError: ttt needs the GIL" in errors


def test_a_second_import_catches_what_is_raised():
    script = """if True:
        import pickle, sys
        for _ in range(3):
            import ttt
            game = pickle.loads(pickle.dumps(ttt.TicTacToe(3)))
            try:
                game.move(3, 0, 1)
            except ttt.OutOfBoundsError:
                print(game.move(0, 0, 1), type(ttt.solve(game)) is ttt.Solution)
            for name in [name for name in sys.modules if name.startswith("ttt")]:
                del sys.modules[name]
    """
    assert run(sys.executable, "-c", script) == "0 True\n" * 3


def test_the_import_loads_nothing_else():
    script = "import os, sys; before = {*sys.modules}; import ttt; print(*{*sys.modules} - before)"
    loaded = run(sys.executable, "-Sc", script, PYTHONPATH=f"{ttt.__path__[0]}/..")
    assert set(loaded.split()) == {"ttt", "ttt._ttt"}
    assert set(ttt.__all__) <= set(dir(ttt))
    assert not hasattr(ttt, "Missing")


FORKS = """
import os, signal, sys, threading, time, ttt
from ttt.batch import Batch

def in_child(call):
    if not (child := os.fork()):
        signal.alarm(20)
        try:
            call()
            print("works", flush=True)
        except ttt.TicTacToeError as error:
            print(error, flush=True)
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
"""
forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


@forks
def test_a_forked_child_is_told_of_an_engine_that_was_thinking():
    script = """if True:
        engine, game = ttt.Engine(), ttt.TicTacToe(ttt.RENJU)
        inside, done = threading.Event(), threading.Event()
        stop = lambda: inside.set() or done.wait()
        thread = threading.Thread(target=lambda: engine.think(game, None, stop=stop))
        thread.start(), inside.wait()
        in_child(engine.clear), in_child(lambda: ttt.Engine().think(game, 0))
        done.set(), thread.join()
        in_child(lambda: engine.think(game, 0))
    """
    refusal = "this engine was in use when the process forked: make a new one\n"
    assert run(sys.executable, "-c", FORKS + script) == refusal + "works\n" * 2


@forks
def test_a_forked_child_never_waits_for_a_batch():
    script = """if True:
        batch, done = Batch(20_000, 15, k=5), threading.Event()
        def work(rounds):
            while not done.is_set() and (rounds := rounds - 1):
                batch.reset()
        def share():
            threads = [threading.Thread(target=work, args=[10]) for _ in range(2)]
            [thread.start() for thread in threads], work(10)
        thread = threading.Thread(target=work, args=[-1])
        thread.start()
        for _ in range(20):
            time.sleep(0.003)
            in_child(batch.sample)
        done.set(), thread.join(), done.clear()
        in_child(share)
    """
    *busy, idle = run(sys.executable, "-c", FORKS + script).splitlines()
    assert set(busy) - {"works"} == {
        "this batch was in use when the process forked: make a new one"
    }
    assert idle == "works"


@forks
def test_a_fork_while_another_thread_loads_the_results():
    script = """if True:
        inside = threading.Event()
        def slow_import(event, arguments):
            if event == "exec" and "_results" in arguments[0].co_filename:
                inside.set(), time.sleep(0.2)
        sys.addaudithook(slow_import)
        threading.Thread(target=ttt.solve, args=[ttt.TicTacToe(3)]).start()
        assert inside.wait(20)
        in_child(lambda: ttt.solve(ttt.TicTacToe(3)))
    """
    assert run(sys.executable, "-c", FORKS + script) == "works\n"


@pytest.mark.parametrize(
    "call", ["Engine(Again())", "TicTacToe(3).to_svg(notes={(Again(), 0): ''})"]
)
def test_an_argument_that_calls_again_without_end(call):
    script = f"""if True:
        from ttt import *
        class Again:
            def __index__(self): return {call}
        try:
            {call}
        except RecursionError:
            print("refused")
    """
    assert run(sys.executable, "-c", script) == "refused\n"


@pytest.mark.parametrize("name", ["stop", "progress"])
def test_a_callback_that_searches_again_without_end(name):
    script = f"""if True:
        import threading, ttt
        depths = []
        def again(*_):
            depths.append(1)
            ttt.Engine(memory=1).think(ttt.TicTacToe(9, k=5), None, {name}=again)
        def work():
            try:
                again()
            except RecursionError as error:
                print(len(depths), error, ttt.solve(ttt.TicTacToe(3)).value)
        threading.stack_size(1 << 20)
        threading.Thread(target=work).start()
    """
    assert run(sys.executable, "-c", script) == "9 callbacks may nest searches at most 8 deep 0\n"


def test_the_server_looks_up_no_name():
    script = """if True:
        import socket, socketserver, sys
        from ttt._cli import main
        socket.getfqdn = socket.gethostbyaddr = None
        socketserver.BaseServer.serve_forever = lambda _: None
        sys.argv[1:] = "web", "--port=0", "--no-browser"
        sys.exit(main())
    """
    assert run(sys.executable, "-c", script).startswith("Play at http://127.0.0.1:")


def interrupted(method, base=object):
    def interrupt(*_):
        raise KeyboardInterrupt

    return type("Interrupted", (base,), {method: interrupt})


@pytest.mark.parametrize(
    "call",
    [
        lambda: TicTacToe(3).move_many([interrupted("__iter__")()]),
        lambda: TicTacToe(3).move_many([(9, 9), (interrupted("__index__")(), 0)]),
        lambda: TicTacToe.from_board(interrupted("__iter__")()),
        lambda: TicTacToe.from_board([interrupted("__iter__")()]),
        lambda: TicTacToe.from_board(interrupted("__getattr__")()),
        lambda: TicTacToe.from_board(np.zeros((3, 3)).view(interrupted("tolist", np.ndarray))),
        lambda: Batch(1, 3).step(interrupted("__getitem__", list)([9])),
    ],
)
def test_ctrl_c_stays_ctrl_c(call):
    with pytest.raises(KeyboardInterrupt):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda cell: TicTacToe(3).move_many(cell[None]),
        lambda cell: TicTacToe(3).move_many([cell]),
        lambda cell: TicTacToe(3).move_many(cell[None].astype(">i4")),
        lambda cell: TicTacToe(3).play(0, cell[1:].reshape(())),
        lambda cell: Batch(2, 3).step(cell).done.sum(),
        lambda cell: Batch(2, 3).step(list(cell)).done.sum(),
    ],
)
def test_masked_entries_are_refused(call):
    assert call(np.ma.array([0, 1], mask=[0, 0])) == 0
    with pytest.raises(TypeError, match="masked"):
        call(np.ma.array([0, 1], mask=[0, 1]))


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, TicTacToe.copy])
def test_a_copy_heeds_a_subclass_with_its_own_way(clone, monkeypatch):
    class Reduced(TicTacToe):
        def __reduce__(self):
            return str, ("reduced",)

    class Registered(TicTacToe):
        pass

    class Mixin:
        __copy__ = __deepcopy__ = lambda *_: "mixed"

    class Mixed(TicTacToe, Mixin):
        pass

    monkeypatch.setitem(copyreg.dispatch_table, Registered, lambda _: (str, ("registered",)))
    copies = [clone(kind(3)) for kind in (Reduced, Registered, Mixed)]
    assert copies == ["reduced", "registered", "mixed"]
