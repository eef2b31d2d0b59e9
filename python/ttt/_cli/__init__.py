"""The entry point of the program `ttt`, which turns errors into messages and exit codes."""

import os
import sys

from ttt import TicTacToeError
from ttt._cli import streams
from ttt._cli.arguments import parser
from ttt._cli.screen import complain

INTERRUPTED = 130


def main() -> int:
    streams.prepare()
    try:
        try:
            arguments = parser().parse_args()
            arguments.run(arguments)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except (TicTacToeError, TimeoutError) as error:
        complain(f"ttt: {error}")
        return 1
    except MemoryError:
        complain("ttt: out of memory")
        return 1
    except OSError as error:
        # If stdout has failed, Python's flush at exit would fail too, and print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not streams.is_broken_pipe(error):
            complain(f"ttt: {error}")
        return 1
    return 0
