from app.features.review.schemas import Review, ReviewedGames
from app.features.review.service import Reviews
from app.transport.auth import SignedIn
from app.transport.routing import Use, router_for

router = router_for("Fair play")


@router.post("/api/tournament/{id}/review")
async def start_review(id: str, caller: SignedIn, reviews: Use[Reviews]) -> Review:
    """For organisers and moderators: have Stockfish go through the games that have ended."""
    return await reviews.start(caller, id)


@router.get("/api/tournament/{id}/review")
async def get_review(id: str, caller: SignedIn, reviews: Use[Reviews]) -> Review:
    """For organisers and moderators: the progress, and the evidence so far."""
    return await reviews.get(caller, id)


@router.get("/api/tournament/{id}/review/{name}")
async def get_reviewed_games(
    id: str, name: str, caller: SignedIn, reviews: Use[Reviews]
) -> ReviewedGames:
    """For organisers and moderators: the moves behind one player's figures, in up to 100 games."""
    return await reviews.games(caller, id, name)
