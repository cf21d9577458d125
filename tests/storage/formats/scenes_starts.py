"""Games that start otherwise than usual, or at odds."""

from tests.storage.formats.scenes import LONG, exports, finish, scene


@scene
def chess960_arena(club):
    game = club.game(variant="chess960", **LONG)
    game.play("e2e4 e7e5")
    game.black.send("resign", game=game.id)
    game.white.expect("rating")
    finish(game.organiser, game.tournament)
    return [*exports(game.tournament), f"/api/user/{game.white_person.name}"]


@scene
def match_from_a_book(club):
    organiser = club.arbiter()
    fields = {"system": "roundRobin", "gamesPerPairing": 4, "openings": "1. e4\n1. d4 d5"}
    match = organiser.create(overTheBoard=True, waitMinutes=60, **fields, **LONG)
    for person in (club.person(), club.person()):
        organiser.post(f"/api/tournament/{match}/player/{person.name}")
    organiser.post(f"/api/tournament/{match}/start")
    organiser.post(f"/api/tournament/{match}/result", slot="1.1", result="1-0")
    finish(organiser, match)
    return [*exports(match), *(f"/api/tournament/{match}/{part}" for part in ("openings", "stats"))]


@scene
def evaluated_game_at_odds(club):
    bot, person = club.bot(), club.person()
    terms = {"clock.limit": 3600, "opponentClock.limit": 7200, "color": "white"}
    socket = bot.socket()
    game = bot.post(f"/api/challenge/{person.name}", fen="k7/8/1K6/8/8/8/8/7R w", **terms)["id"]
    person.post(f"/api/challenge/{game}/accept")
    socket.send("evaluation", game=game, mate=1)
    socket.send("move", game=game, uci="h1h8")
    socket.expect("gameEnd")
    return [f"/game/export/{game}", f"/api/game/{game}/evaluations"]
