"""`flambeau bracket`: the plan of a knockout, with no server."""

import json
from collections import Counter
from typing import Annotated

import typer

from arena.errors import Refused
from pairing.knockout.sizing import (
    FEWEST_PLAYERS,
    MOST_EXEMPT_ROUNDS,
    MOST_PLAYERS,
    Plan,
    plan_bracket,
)

_LAST_ROUNDS = ("Final", "Semi-finals", "Quarter-finals")


def register(cli: typer.Typer) -> None:
    cli.command()(bracket)


def bracket(
    players: Annotated[int, typer.Option(help="The whole field, prequalified players included.")],
    prequalified: Annotated[int, typer.Option(help="How many of them enter later.")] = 0,
    exempt: Annotated[
        str,
        typer.Option(metavar="R", help="The rounds they skip; or a number for each, as 2,2,1,1."),
    ] = "1",
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Work out a knockout's size, rounds and byes."""
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise Refused(f"--players: a cup has {FEWEST_PLAYERS} to {MOST_PLAYERS:,} players")
    if not 0 <= prequalified <= players:
        raise Refused(f"--prequalified: give a number from 0 to the {players} players")
    plan = plan_bracket(players, _exemptions(exempt, prequalified))
    if as_json:
        fields = {"size": plan.size, "rounds": plan.rounds, "byes": plan.byes}
        typer.echo(json.dumps(fields | {"prequalifiedEnterRound": plan.prequalified_round}))
    else:
        _print_table(plan)
    for adjustment in plan.adjustments:
        typer.echo(adjustment.text, err=as_json)


def _exemptions(text: str, prequalified: int) -> list[int]:
    allowed = {str(rounds): rounds for rounds in range(MOST_EXEMPT_ROUNDS + 1)}
    try:
        exemptions = [allowed[word.strip()] for word in text.split(",")]
    except KeyError:
        raise Refused(f"--exempt: a player skips 0 to {MOST_EXEMPT_ROUNDS} rounds") from None
    if len(exemptions) == 1:
        return exemptions * prequalified
    if len(exemptions) != prequalified:
        raise Refused(f"--exempt: {len(exemptions)} numbers for {prequalified} prequalified")
    return exemptions


def _print_table(plan: Plan) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    counted = ("Winners", "Entering", "Prequalified", "Matches")
    table = Table("Round", *(Column(title, justify="right") for title in counted), box=None)
    exempt, others = plan.skips[: len(plan.exemptions)], plan.skips[len(plan.exemptions) :]
    arrivals, winners = (Counter(others), Counter(exempt)), 0
    for before in range(plan.rounds):
        counts = [winners, *(skips[before] for skips in arrivals)]
        winners, after = sum(counts) // 2, plan.rounds - before - 1
        name = _LAST_ROUNDS[after] if after < len(_LAST_ROUNDS) else ""
        table.add_row(f"{before + 1} {name}", *(str(n or "") for n in counts), str(winners))
    console = Console(markup=False, highlight=False)
    console.print(
        f"Players: {plan.players}   Size: {plan.size}   Rounds: {plan.rounds}   Byes: {plan.byes}\n"
    )
    console.print(table)
