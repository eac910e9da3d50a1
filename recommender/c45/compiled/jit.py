"""The two decorators that compile a function with numba."""

from collections.abc import Callable
from typing import Any

import numba

from recommender.c45.compiled.cache_folder import find_cache_folder


def compiled(function: Callable[..., Any], **options: bool) -> Any:
    """Compile a function on its first call, and keep the result in Privet's own cache folder."""
    # numba reads this setting while it decorates. Other libraries in the process keep their own folder.
    usual_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(find_cache_folder())
    try:
        return numba.njit(function, cache=True, nogil=True, error_model="numpy", **options)
    finally:
        numba.config.CACHE_DIR = usual_folder


def compiled_no_alloc(function: Callable[..., Any]) -> Any:
    """Compile a function that creates no array. It is inlined and counts no references, so arrays are free to pass."""
    return compiled(function, forceinline=True, _nrt=False)
