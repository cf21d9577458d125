"""Finds the programs that Flambeau runs, and installs those that the machine lacks."""

import fcntl
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import platformdirs

from arena.errors import Refused

_INSTALLER = Path(__file__).with_name("conda_forge.py")


def find_or_install(
    program: str, package: str, *, suitable: Callable[[Path], bool] = lambda _: True
) -> Path:
    """The first suitable `program` on PATH, else conda-forge's build, kept in the user's cache.

    `package` may bound the version (`nodejs>=22`); its other programs lie beside the result.
    Needs no root, and several processes may call it at once. It blocks while it installs.
    """
    for folder in os.get_exec_path():
        if (found := shutil.which(program, path=folder)) and suitable(Path(found)):
            return Path(found).absolute()
    cache = platformdirs.user_cache_path("flambeau")
    prefix = cache / "programs" / re.sub(r"[^\w.-]+", "-", package)
    try:
        _install_once(package, prefix, cache / "downloads")
    except OSError as error:
        raise Refused(
            f"No suitable {program} is on PATH, and installing {package} from conda-forge "
            f"failed ({error}). Install it yourself, or try again once that is fixed"
        ) from None
    installed = prefix / "bin" / program
    if not installed.exists():
        raise Refused(f"{program} is missing from {prefix}; delete that folder and try again")
    return installed


def _install_once(package: str, prefix: Path, downloads: Path) -> None:
    # Packages embed their prefix, so an install cannot be made elsewhere and renamed into place.
    complete = prefix / ".complete"
    if complete.exists():
        return
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with prefix.with_name(f"{prefix.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if complete.exists():
            return
        print(f"Installing {package} from conda-forge into {prefix}", file=sys.stderr, flush=True)
        shutil.rmtree(prefix, ignore_errors=True)
        # A process of its own keeps the solver's threads and memory out of the server.
        installer = subprocess.run(
            [sys.executable, "-P", _INSTALLER, package, prefix, downloads],
            capture_output=True,
            text=True,
            pass_fds=[lock.fileno()],
        )
        if installer.returncode:
            raise OSError(installer.stderr.strip().rpartition("\n")[2])
        complete.touch()
