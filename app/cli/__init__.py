"""The `flambeau` command. Each module here adds its own commands through `register(cli)`."""

import importlib
import io
import pkgutil
import sys

import typer

from arena.errors import Refused


def build() -> typer.Typer:
    cli = typer.Typer(
        name="flambeau",
        help="A self-hosted real-time chess tournament server.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    cli.callback()(lambda: None)
    for found in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{found.name}")
        if register := getattr(module, "register", None):
            register(cli)
    return cli


def main() -> None:
    # A name may have letters that the terminal's encoding lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        build()(prog_name="flambeau")
    except Refused as refusal:
        sys.exit(f"flambeau: {refusal}")
