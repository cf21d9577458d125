"""The `flambeau` command. Each module here adds its own commands through `register(cli)`."""

import importlib
import io
import pkgutil
import sys
from typing import Annotated

import typer

from app.platform.version import release
from arena.errors import Refused


def build() -> typer.Typer:
    cli = typer.Typer(
        name="flambeau",
        help="A self-hosted real-time chess tournament server.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    cli.callback()(_options)
    for found in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{found.name}")
        if register := getattr(module, "register", None):
            register(cli)
    return cli


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"flambeau {release()}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    pass


def main() -> None:
    # A name may have letters that the terminal's encoding lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        build()(prog_name="flambeau")
    except Refused as refusal:
        sys.exit(f"flambeau: {refusal}")
