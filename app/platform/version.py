"""Which release this is."""

from importlib.metadata import PackageNotFoundError, version


def release() -> str:
    try:
        return version("flambeau")
    except PackageNotFoundError:
        return "unreleased"
