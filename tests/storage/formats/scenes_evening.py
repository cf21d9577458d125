"""Games between events."""

from tests.storage.formats.scenes import scene


@scene
def open_challenge_with_a_takeback_and_a_rematch(club):
    white, black = club.person(), club.person()
    game = white.post("/api/challenge/open", **{"clock.limit": 3600})["id"]
    white.post(f"/api/challenge/{game}/accept", color="white")
    black.post(f"/api/challenge/{game}/accept")
    for player, action in (
        (white, "move/e2e4"),
        (white, "takeback/yes"),
        (black, "takeback/no"),
        (black, "move/e7e5"),
        (black, "takeback/yes"),
        (white, "takeback/yes"),
        (black, "move/c7c5"),
        (white, "resign"),
    ):
        player.act(game, action).raise_for_status()
    again = white.post(f"/api/game/{game}/rematch")["id"]
    black.post(f"/api/game/{game}/rematch")
    black.act(again, "resign").raise_for_status()
    return [f"/game/export/{game}", f"/game/export/{again}"]
