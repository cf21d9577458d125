"""What a team battle adds to an arena's views."""

from app.api.views import formats
from app.api.views.json import Json, present
from app.api.views.sight import Sight
from arena.formats.arena import Arena
from arena.formats.battle import TeamBattle

_TEAMS_PUSHED = 10


def team_standing(battle: TeamBattle, limit: int | None = None) -> list[Json]:
    return [
        {
            "rank": rank,
            "id": row.team,
            "name": battle.battle.teams[row.team],
            "score": row.score,
            "performance": row.performance,
            "nbPlayers": row.players,
            "players": [
                {
                    "user": {"id": leader.name.lower(), "name": leader.name}
                    | present(title="BOT" if battle.entrants[leader.name].player.bot else None),
                    "score": leader.score,
                    "performance": leader.performance,
                }
                for leader in row.leaders
            ],
        }
        for rank, row in enumerate(battle.ranked_teams()[:limit], 1)
    ]


@formats.listing_fields.register
def _listing(battle: TeamBattle) -> Json:
    teams = battle.battle.teams
    best = battle.ranked_teams()[0].team if battle.finished and battle.finished.winner else None
    return formats.listing_fields.dispatch(Arena)(battle) | present(
        teamBattle={"teams": list(teams), "nbLeaders": battle.battle.leaders},
        teamWinner=best and {"id": best, "name": teams[best]},
    )


@formats.live_fields.register
def _live(battle: TeamBattle, now_ms: int, sight: Sight) -> Json:
    # Lichess gives each team as its name and its flair.
    teams = {id: [name, None] for id, name in battle.battle.teams.items()}
    return formats.live_fields.dispatch(Arena)(battle, now_ms, sight) | {
        "teamBattle": {"teams": teams, "nbLeaders": battle.battle.leaders},
        "teamStanding": team_standing(battle, _TEAMS_PUSHED),
    }
