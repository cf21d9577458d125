"""A cheat, and moves that are held back."""

from tests.storage.formats.scenes import LONG, exports, finish, scene
from tests.support.servers import wait_until


@scene
def disqualified_reinstated_and_disqualified_again(club):
    game = club.game(organiser=club.arbiter(), spectatorDelay=30, **LONG)
    game.white.send("move", game=game.id, uci="e2e4", ply=1, leftTab=True)
    game.black.expect("move")
    game.ply = 1
    game.play("e7e5")
    game.black.send("resign", game=game.id)
    game.white.expect("rating")
    finish(game.organiser, game.tournament)
    api = f"/api/tournament/{game.tournament}"
    for undo in (False, True, False):
        path = f"{api}/player/{game.white_person.name}/disqualify"
        game.organiser.post(path, reason="An engine", undo=undo)
    wait_until(lambda: game.organiser.get(api)["isFinished"], "the new winner")
    return [*exports(game.tournament), f"{api}/rulings"]
