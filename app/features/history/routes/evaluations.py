from typing import Annotated

from app.features.games.policy import evaluations_for
from app.features.history.played_games import PlayedGames
from app.transport.auth import Visitor
from app.transport.routing import Use, router_for
from app.transport.wire import Wire, doc

router = router_for("Exports")


class Evaluation(Wire):
    """From White's side, by the bot that played `ply`."""

    ply: int
    cp: Annotated[int, doc("Centipawns")] | None = None
    mate: Annotated[int, doc("Or else the moves to mate")] | None = None


class Evaluations(Wire):
    evaluations: list[Evaluation]


@router.get("/api/game/{id}/evaluations")
async def game_evaluations(id: str, caller: Visitor, games: Use[PlayedGames]) -> Evaluations:
    """What bots reported. In play, only spectators of two bots get any, three moves late."""
    shown = evaluations_for(caller, (await games.one(caller, id)).game)
    return Evaluations([Evaluation(each.ply, each.cp, each.mate) for each in shown])
