"""Builds the web app into app/static when its source has changed.

`python web/bundle.py` builds. With `tools` it also installs what checks and tests need, and with
`check` it runs the type checker, the linter and the unit tests too. `types SCHEMA OUT` only turns a
JSON schema into TypeScript.
"""

import fcntl
import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

WEB = Path(__file__).resolve().parent
STATIC = WEB.parent / "app" / "static"

_BUILT_FROM = STATIC / "source.sha256"
_PACKAGES = WEB / "package-lock.json"
_INSTALLED = WEB / "node_modules" / ".installed"


class BuildFailed(Exception):
    pass


def build() -> None:
    """Several processes may call it at once. It needs no Node while the bundle is fresh."""
    inputs = [_PACKAGES, WEB / "tsconfig.json", WEB / "vite.config.js", *WEB.glob("*.html")]
    source = _digest([*inputs, *(WEB / "src").rglob("*.*"), *(WEB / "public").rglob("*.*")])
    with _turn():
        if _recorded(_BUILT_FROM) == source:
            return
        print("Building the web app", file=sys.stderr, flush=True)
        _install(tools=False)
        # Built aside, so that a failure leaves the last bundle in place.
        fresh = WEB / "node_modules" / ".bundle"
        _run("node", "node_modules/vite/bin/vite.js", "build", "--outDir", str(fresh))
        shutil.rmtree(STATIC, ignore_errors=True)
        shutil.move(fresh, STATIC)
        (STATIC / ".gitignore").write_text("*\n")
        _BUILT_FROM.write_text(source)


def install_tools() -> None:
    """The type checker, the linter, Vitest and axe-core, which a build does without."""
    with _turn():
        _install(tools=True)


def _install(*, tools: bool) -> None:
    packages = _digest([_PACKAGES])
    wanted = f"{packages} tools" if tools else packages
    if not _recorded(_INSTALLED).startswith(wanted):
        _run("npm", "ci", "--ignore-scripts", "--include=dev" if tools else "--omit=dev")
        _INSTALLED.write_text(wanted)


def _run(*command: str) -> None:
    from app.platform.programs import find_or_install
    from arena.errors import Refused

    try:
        node = find_or_install("node", "nodejs>=22", suitable=_can_build)
    except Refused as refusal:
        raise BuildFailed(str(refusal)) from None
    done = subprocess.run(
        command,
        cwd=WEB,
        env=os.environ | {"PATH": os.pathsep.join([str(node.parent), *os.get_exec_path()])},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode:
        raise BuildFailed(f"{done.stdout}\n`{' '.join(command)}` failed in {WEB}")


def _can_build(node: Path) -> bool:
    """Vite's own requirement; and Debian ships Node without npm."""
    printed = subprocess.run([node, "--version"], capture_output=True, text=True).stdout
    version = tuple(map(int, re.findall(r"\d+", printed)[:2]))
    is_recent = (20, 19) <= version < (21, 0) or version >= (22, 12)
    return is_recent and node.with_name("npm").exists()


@contextmanager
def _turn() -> Iterator[None]:
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(path for path in paths if path.is_file()):
        digest.update(bytes(path.relative_to(WEB)) + b"\0" + path.read_bytes())
    return digest.hexdigest()


def _recorded(stamp: Path) -> str:
    return stamp.read_text() if stamp.exists() else ""


if __name__ == "__main__":
    sys.path.insert(0, str(WEB.parent))
    try:
        if sys.argv[1:]:
            install_tools()
        if sys.argv[1:2] == ["types"]:
            _run("npm", "run", "--silent", "types", "--", *sys.argv[2:])
            sys.exit()
        if sys.argv[1:] == ["check"]:
            _run("npm", "run", "--silent", "check")
        build()
    except BuildFailed as failure:
        sys.exit(str(failure))
