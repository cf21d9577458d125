"""A script that installs one conda-forge package: `conda_forge.py PACKAGE PREFIX DOWNLOADS`."""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def install(package: str, prefix: Path, downloads: Path) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        [package],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)


if __name__ == "__main__":
    status = 0
    try:
        asyncio.run(install(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
    except Exception as error:
        print(" ".join(str(error).split()), file=sys.stderr, flush=True)
        status = 1
    # rattler's threads are still running, and must not meet an interpreter that is shutting down.
    os._exit(status)
