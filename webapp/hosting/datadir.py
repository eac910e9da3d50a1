"""The folder that holds the database, the queue and the secret key."""

import os
import secrets
import stat
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

import platformdirs
from django.core.exceptions import ImproperlyConfigured

OWNER_ONLY = 0o700


def prepare_data_folder() -> Path:
    """Return the folder that PRIVET_DATA_DIR names, or else the platform's own, ready for use."""
    name = os.environ.get("PRIVET_DATA_DIR") or platformdirs.user_data_dir("privet")
    return prepare_private_folder(Path(name).expanduser())


def choose_folder_for_compiled_code() -> None:
    """Send numba to the data folder if it cannot write beside its sources. A service's user may have no home."""
    is_code_writable = os.access(Path(__file__).parent, os.W_OK)
    if not is_code_writable and "NUMBA_CACHE_DIR" not in os.environ:
        os.environ["NUMBA_CACHE_DIR"] = str(prepare_data_folder() / "compiled")


def prepare_private_folder(path: Path) -> Path:
    """Create the folder if it is missing, close it to other users, and return its absolute path."""
    try:
        path.mkdir(mode=OWNER_ONLY, parents=True, exist_ok=True)
        # The sticky bit marks a folder such as /tmp, which must never be closed to the others.
        is_shared = path.stat().st_mode & stat.S_ISVTX
        if is_shared:
            raise ImproperlyConfigured(f"{path} is shared by all users. Set PRIVET_DATA_DIR to a folder of its own.")
        path.chmod(OWNER_ONLY)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {path} as the data folder: {error.strerror}.") from None
    return path.resolve()


def load_secret_key(folder: Path) -> str:
    """Read the installation's secret key from its file, which the first start creates."""
    path = folder / "secret-key"
    if not path.exists():
        _create_key_file(path)
    return path.read_text()


def _create_key_file(path: Path) -> None:
    """Write a new key, so that processes which start together all read the same, whole one.

    The key is written under another name and then linked. Unlike a rename, a link fails if another process was first.
    """
    with NamedTemporaryFile("w", dir=path.parent) as unfinished:
        unfinished.write(secrets.token_urlsafe(50))
        unfinished.flush()
        with suppress(FileExistsError):
            os.link(unfinished.name, path)
