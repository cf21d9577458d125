"""What a stored fixture holds. To add a format, add a scene.

A scene plays through the public API, and gives the paths whose answers must never change. What it
leaves in play stays in Redis; the rest is in SQL too. Clocks are long, since a fixture is opened
years later.
"""

from tests.servers import wait_until

LONG = {"clockTime": 180, "clockIncrement": 2, "firstMoveSeconds": 3600}
SCENES = []


def scene(play):
    SCENES.append(play)
    return play


def exports(tournament):
    return [f"/api/tournament/{tournament}{part}" for part in ("", "/results?sheet=true", "/games")]


def finish(organiser, tournament):
    organiser.post(f"/api/tournament/{tournament}/terminate")
    wait_until(
        lambda: any(t["id"] == tournament for t in organiser.get("/api/tournament")["finished"]),
        "the tournament to finish",
    )


@scene
def finished_arena(club):
    game = club.game(name="Soirée", **LONG)
    arena, latecomer = f"/api/tournament/{game.tournament}", club.person()
    game.white.send("boardLate", game=game.id, lateMs=500)
    game.white.send("berserk", game=game.id)
    game.play("f2f3 e7e5")
    game.white.send("draw", game=game.id)
    game.black.expect("drawOffer")
    game.black.send("declineDraw", game=game.id)
    game.white.expect("drawDecline")
    game.play("g2g4 d8h4")
    game.black.expect("rating")
    latecomer.post(f"{arena}/join")
    latecomer.post(f"{arena}/withdraw")
    game.organiser.post(f"{arena}/player/{latecomer.name}/remove", reason="Absent")
    game.organiser.post(arena, description="Edited")
    finish(game.organiser, game.tournament)
    return [*exports(game.tournament), f"/api/user/{game.black_person.name}"]


@scene
def arena_in_play(club):
    game = club.game(minutes=10_000, **LONG)
    game.play("e2e4 c7c5 g1f3")
    game.white_person.post(f"/api/tournament/{game.tournament}/chat", text="Bonne chance")
    club.in_play.append({"game": game.id, "token": game.black_person.token, "uci": "d7d6"})
    return [*exports(game.tournament), f"/api/tournament/{game.tournament}/chat"]


@scene
def armageddon_in_play(club):
    game = club.game(minutes=10_000, armageddon=True, **LONG)
    game.play("d2d4")
    club.in_play.append({"game": game.id, "token": game.black_person.token, "uci": "d7d5"})
    return exports(game.tournament)


@scene
def team_battle(club):
    leaders = [club.person(), club.person()]
    teams = [p.post("/api/team", name=f"Team {p.name}")["id"] for p in leaders]
    battle = leaders[0].create(teamBattleByTeam=teams[0], waitMinutes=60, **LONG)
    leaders[0].post(f"/api/tournament/team-battle/{battle}", teams=",".join(teams), nbLeaders=2)
    for leader, team in zip(leaders, teams, strict=True):
        leader.post(f"/api/tournament/{battle}/join", team=team)
    leaders[0].post(f"/api/tournament/{battle}/start")
    finish(leaders[0], battle)
    return [*exports(battle), f"/api/tournament/{battle}/teams", f"/api/team/{teams[0]}"]


@scene
def challenge(club):
    host, guest = club.person(), club.person()
    terms = {"clock.limit": 10_800, "clock.increment": 0, "color": "white"}
    game, socket = host.post(f"/api/challenge/{guest.name}", **terms)["id"], host.socket()
    guest.post(f"/api/challenge/{game}/accept")
    socket.expect("gameStart", game=game)
    socket.send("abort", game=game)
    socket.expect("gameEnd")
    return [f"/game/export/{game}"]
