"""Spread a batch over processes, and keep its order."""

from __future__ import annotations

import collections
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from geotrace.errors import GeotraceError

# Items handed out for each process before the oldest is waited for. It keeps the processes busy
# behind one slow item, and bounds the memory whatever the batch's length.
AHEAD = 16

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_order(work: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Iterator[Result]:
    """`map`, in `jobs` processes. With more than one, `work` and the items must be picklable."""
    if jobs == 1:
        yield from map(work, items)
        return
    import multiprocessing
    from concurrent.futures import Future
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    waiting: collections.deque[Future[Result]] = collections.deque()
    try:
        for item in items:
            waiting.append(pool.submit(work, item))
            while waiting and (len(waiting) >= AHEAD * jobs or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool:
        raise GeotraceError("a worker process was killed, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """The processes share the cores, and Ctrl-C is the parent's to answer."""
    for name in ("OMP_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ[name] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)
