"""What a stored fixture holds. To store something new, add a scene here or in a `scenes_*.py`.

A scene plays through the public API, and gives the paths whose answers must never change. What it
leaves in play stays in Redis; the rest is in SQL too. Clocks are long, since a fixture is opened
years later.
"""

from tests.support.servers import wait_until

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


def open_slots(value):
    """Every board without a result, wherever it lies in an answer."""
    if isinstance(value, dict) and "slot" in value:
        return [] if "result" in value else [value["slot"]]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [slot for part in parts for slot in open_slots(part)]


def rule_to_the_end(organiser, tournament, boards):
    api = f"/api/tournament/{tournament}"

    def is_finished():
        for slot in open_slots(organiser.get(f"{api}/{boards}")):
            organiser.post(f"{api}/result", slot=slot, result="1-0")
        page = organiser.get(api)
        if page.get("phase") == "break":
            organiser.http.post(f"{api}/next-round")
        return page["isFinished"]

    organiser.post(f"{api}/start")
    wait_until(is_finished, "the last result")
    return [*exports(tournament), f"{api}/{boards}", f"{api}/rulings"]


@scene
def swiss_over_the_board(club):
    organiser, names = club.arbiter(), [club.person().name for _ in range(3)]
    fields = {"clockTime": 15, "nbRounds": 2, "entryFee": 2, "prizes": [9]}
    swiss = organiser.post("/api/tournament", system="swiss", overTheBoard=True, **fields)["id"]
    api = f"/api/tournament/{swiss}"
    organiser.post(f"{api}/players", usernames=names)
    for name in names:
        organiser.post(f"{api}/player/{name}/fee")
    organiser.post(f"{api}/player/{names[1]}/rating", rating=1800, reason="Known from elsewhere")
    return [*rule_to_the_end(organiser, swiss, "rounds"), f"{api}/prizes"]


@scene
def knockout_over_the_board(club):
    organiser, names = club.arbiter(), [club.person().name for _ in range(3)]
    cup = organiser.post("/api/tournament", system="knockout", overTheBoard=True, ladder="1x5+3")
    organiser.post(f"/api/tournament/{cup['id']}/players", usernames=names)
    return rule_to_the_end(organiser, cup["id"], "bracket")


@scene
def round_robin_in_play(club):
    organiser, players = club.person(), [club.person(), club.person()]
    event = organiser.post("/api/tournament", system="roundRobin", **LONG)["id"]
    api, socket = f"/api/tournament/{event}", players[0].socket()
    for player in players:
        player.post(f"{api}/join")
    organiser.post(f"{api}/start")
    start = socket.expect("gameStart")
    organiser.post(f"{api}/add-time", game=start["game"], color="black", seconds=60, reason="Noise")
    white = players[start["color"] == "black"]
    club.in_play.append({"game": start["game"], "token": white.token, "uci": "c2c4"})
    return [*exports(event), f"{api}/rounds", f"{api}/rulings"]


def played_by_hand(organiser, api, boards, result="1-0"):
    """Gives the slots that were open."""
    slots = wait_until(lambda: open_slots(organiser.get(f"{api}/{boards}")), "an open board")
    for slot in slots:
        organiser.post(f"{api}/result", slot=slot, result=result)
    return slots


@scene
def swiss_at_a_dead_end_and_its_playoff(club):
    organiser, names = club.arbiter(), [club.person().name for _ in range(2)]
    fields = {"clockTime": 15, "nbRounds": 2, "playoff": True, "roundInterval": 0}
    swiss = organiser.post("/api/tournament", system="swiss", overTheBoard=True, **fields)["id"]
    api = f"/api/tournament/{swiss}"
    organiser.post(f"{api}/players", usernames=names)
    for cancel in (False, True):
        organiser.post(f"{api}/player/{names[0]}/bye", round=1, cancel=cancel)
    organiser.post(f"{api}/start")
    played_by_hand(organiser, api, "rounds", "1/2-1/2")
    wait_until(lambda: "stalled" in organiser.get(api), "the dead end")
    organiser.post(f"{api}/pairings", pairs=[" ".join(names)], reason="Nobody else is left")
    played_by_hand(organiser, api, "rounds", "1/2-1/2")
    return [*rule_to_the_end(organiser, swiss, "playoff"), f"{api}/rounds"]


@scene
def knockout_from_a_qualifier_with_fresh_draws_and_a_correction(club):
    organiser = club.arbiter()
    qualifier = organiser.create(rated=False)
    for _ in range(5):
        club.person().post(f"/api/tournament/{qualifier}/join")
    finish(organiser, qualifier)
    fields = {"overTheBoard": True, "draw": "everyRound"}
    cup = organiser.post("/api/tournament", system="knockout", **fields)["id"]
    api = f"/api/tournament/{cup}"
    organiser.post(f"{api}/qualify", **{"from": qualifier, "nb": 5})
    organiser.post(f"{api}/start")
    first_round = played_by_hand(organiser, api, "bracket")
    drawn = wait_until(lambda: open_slots(organiser.get(f"{api}/bracket")), "the next draw")
    organiser.post(f"{api}/result", slot=first_round[0], result="0-1", reason="Misreported")
    wait_until(
        lambda: set(open_slots(organiser.get(f"{api}/bracket"))) - set(drawn),
        "the corrected boards",
    )
    return rule_to_the_end(organiser, cup, "bracket")


@scene
def knockout_to_which_nobody_comes(club):
    organiser = club.person()
    cup = organiser.post("/api/tournament", system="knockout", firstMoveSeconds=1)["id"]
    api = f"/api/tournament/{cup}"
    for _ in range(2):
        club.person().post(f"{api}/join")
    organiser.post(f"{api}/start")
    wait_until(lambda: organiser.get(api)["isFinished"], "the forfeit")
    return [*exports(cup), f"{api}/bracket"]


@scene
def swiss_with_an_invitation_fewer_rounds_and_an_early_end(club):
    organiser, admin, guests = club.person(), club.admin(), [club.person() for _ in range(4)]
    fields = {"clockTime": 3, "nbRounds": 4, "overTheBoard": True, "timeZone": "Europe/Paris"}
    swiss = organiser.post("/api/tournament", system="swiss", **fields)["id"]
    api = f"/api/tournament/{swiss}"
    organiser.post(f"{api}/players", usernames=[guest.name for guest in guests])
    for guest in guests:
        guest.post(f"{api}/join")
    roster = f"name,username,rating\nAnne Roy,{guests[0].name},1900\n"
    admin.http.post("/api/roster/import?link=true", content=roster).raise_for_status()
    organiser.post(f"{api}/start")
    played_by_hand(organiser, api, "rounds")
    organiser.post(api, nbRounds=3, reason="The hall closes")
    organiser.post(f"{api}/terminate")
    organiser.post(f"{api}/terminate", counts=True)
    admin.post(api, name="Short evening", publishNames=True)
    return [*exports(swiss), f"{api}/rounds", f"{api}/rulings"]
