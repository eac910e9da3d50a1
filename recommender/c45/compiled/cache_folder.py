"""Where compiled code is kept. This module does not import numba, so a web process may use it.

numba notices a change to a compiled function's own file, but not to the files whose functions and constants it builds
in. So each state of all those files gets a folder of its own.
"""

import hashlib
import os
import platform
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs

BUILDER_FOLDER = Path(__file__).resolve().parent
LIBRARY_FOLDER = BUILDER_FOLDER.parent.parent
# A file elsewhere has a part in compiled code only if it imports from the builder's package.
BUILDER_IMPORT = b"from recommender.c45.compiled"
DIGEST_LENGTH = 16


def find_cache_folder() -> Path:
    """Return the folder for the present source. Its siblings hold what was compiled from earlier source."""
    installation = _digest(f"{LIBRARY_FOLDER} {sys.prefix}")
    return _find_writable_folder() / f"compiled-{installation}" / _digest_sources()


def _find_writable_folder() -> Path:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen)
    if os.access(BUILDER_FOLDER, os.W_OK):
        return BUILDER_FOLDER / "__pycache__"
    return platformdirs.user_cache_path("privet")


@cache
def _digest_sources() -> str:
    """Sum up all that compiled code depends on. A process keeps its first answer, as it keeps what it has imported."""
    facts = [sys.version, platform.machine(), version("numba")]
    for path in sorted(LIBRARY_FOLDER.rglob("*.py")):
        if path.parent == BUILDER_FOLDER or BUILDER_IMPORT in path.read_bytes():
            # Some versions of numba go by a file's time, and others by its content.
            facts.append(f"{path.stat().st_mtime_ns} {path.read_bytes()!r}")
    return _digest("\n".join(facts))


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:DIGEST_LENGTH]
