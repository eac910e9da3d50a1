"""The decorators that compile a function with numba.

No compiled function creates an array. Python makes them, which keeps compiling short, and with no references to count,
passing an array is free.
"""

from collections.abc import Callable
from typing import Any

import numba
from numba.extending import register_jitable

from recommender.c45.compiled.cache_folder import find_cache_folder

OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

# For a function that is built into the compiled functions that call it. Called from Python, it runs as it is written.
inlined: Any = register_jitable(forceinline=True, **OPTIONS)
# The same for a large function, which is compiled once and called.
linked: Any = register_jitable(**OPTIONS)


def compiled(function: Callable[..., Any]) -> Any:
    """Compile a function when Python first calls it, and keep the result in Privet's own cache folder."""
    # numba reads this setting while it decorates. Other libraries in the process keep their own folder.
    usual_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(find_cache_folder())
    try:
        return numba.njit(function, cache=True, nogil=True, **OPTIONS)
    finally:
        numba.config.CACHE_DIR = usual_folder
