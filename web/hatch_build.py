"""Puts the built web app in every wheel and source archive."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class WebAppHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if subprocess.run([sys.executable, Path(self.root, "web", "bundle.py")]).returncode:
            sys.exit("The web app could not be built; the cause is above")
        build_data["artifacts"].append("/app/static")
