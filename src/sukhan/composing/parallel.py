"""Sharing work between two threads. The models run outside the interpreter's lock."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

T = TypeVar("T")
R = TypeVar("R")

_libraries = cache(ThreadpoolController)


def in_parallel(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    # NumPy's own threads would only spin against these two.
    with _libraries().limit(limits=1, user_api="blas"), ThreadPoolExecutor(2) as pool:
        return list(pool.map(work, items))
