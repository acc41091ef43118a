"""Spreading pure work over the processors. A helper that fails costs time, never an answer."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator

_MOST_PROCESSES = 4


def processes() -> int:
    """Forking is safe only on Linux, and only while no other thread can be holding a lock."""
    if sys.platform != "linux" or not hasattr(os, "memfd_create") or threading.active_count() > 1:
        return 1
    return min(len(os.sched_getaffinity(0)), _MOST_PROCESSES)


@contextlib.contextmanager
def shared_file() -> Iterator[int]:
    """Yield the descriptor of a file in memory, to which forked processes can all append."""
    import fcntl

    with open(os.memfd_create("claimcheck"), "rb") as file:
        fcntl.fcntl(file, fcntl.F_SETFL, os.O_APPEND)
        yield file.fileno()


@contextlib.contextmanager
def locked(file: int, number: int) -> Iterator[None]:
    """Hold one of a shared file's many locks. A process that dies gives up its own."""
    import fcntl

    fcntl.lockf(file, fcntl.LOCK_EX, 1, number)
    try:
        yield
    finally:
        fcntl.lockf(file, fcntl.LOCK_UN, 1, number)


@contextlib.contextmanager
def forked(work: Callable[[], object]) -> Iterator[None]:
    """Run `work` in a copy of this process. The block waits for it, unless the block itself fails."""
    child = os.fork()
    if child == 0:
        try:
            work()
        finally:
            os._exit(0)
    try:
        yield
    except BaseException:
        os.kill(child, signal.SIGKILL)
        raise
    finally:
        os.waitpid(child, 0)
