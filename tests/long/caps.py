"""Caps on memory and time, so that a runaway, an abort or a hang fails one test. Linux only."""

import functools
import multiprocessing
import resource
import signal
from pathlib import Path


def cap(megabytes=2048):
    resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20,) * 2)
    signal.alarm(300)


def capped(test):
    """Run the test in a child process."""

    @functools.wraps(test)
    def in_a_child(**arguments):
        child = multiprocessing.get_context("fork").Process(
            target=lambda: (cap(2048 + kilobytes("VmSize") // 1024), test(**arguments))
        )
        child.start()
        child.join()
        assert child.exitcode == 0

    return in_a_child


def kilobytes(field):
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0])
