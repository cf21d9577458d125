from typing import Annotated

from pydantic import Field

from app.features.games.setups import is_chess960
from app.features.house_bots.levels import LEVELS
from app.features.pool.fields import GameWish
from app.features.pool.lobby import Lobby, LobbyPage
from app.features.pool.sparring import Sparring
from app.transport.auth import SignedIn, Visitor
from app.transport.params import params
from app.transport.resends import Once
from app.transport.routing import Use, router_for
from app.transport.wire import Wire
from arena.game.start import Setup

router = router_for("Challenges")


class SparringForm(GameWish):
    level: int | None = Field(
        None, ge=1, le=len(LEVELS), description="By default, the nearest to your rating"
    )


class StartedGame(Wire):
    id: str


@router.get("/api/pool")
async def get_pool(caller: Visitor, lobby: Use[Lobby]) -> LobbyPage:
    """Who is online, and the clocks with which somebody seeks a game."""
    return await lobby.page(caller)


@router.post("/api/pool/house-bot")
async def play_house_bot(
    caller: SignedIn,
    form: Annotated[SparringForm, params(SparringForm)],
    once: Once,
    sparring: Use[Sparring],
) -> StartedGame:
    """Start a casual game against a house bot."""
    level = LEVELS[form.level - 1] if form.level else None
    setup, color = Setup(is_chess960(form.variant)), form.chosen_color()
    return StartedGame(
        await sparring.start(caller, form.control(), setup, once, color=color, level=level)
    )
