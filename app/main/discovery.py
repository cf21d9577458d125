"""Finds what the features bring by its name, so that nothing has to be registered."""

import importlib
import pkgutil

from sqlalchemy import MetaData

from app import features, lichess
from app.platform.sql.tables import metadata


def modules_named(name: str) -> list[str]:
    """Every module of that name, or in a folder of that name."""
    return [
        found.name
        for package in (features, lichess)
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        if name in found.name.split(".") and not found.ispkg
    ]


def all_tables() -> MetaData:
    """The shared tables, and those that a feature keeps in its own `tables.py`."""
    for name in modules_named("tables"):
        importlib.import_module(name)
    return metadata
