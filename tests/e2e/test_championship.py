"""From a roster to a name on the trophy, on real processes."""

from datetime import UTC, datetime

from tests.support.club import Club, Person
from tests.support.servers import Server, wait_until
from tests.support.trf import read_trf

LEADERS = ["ann", "bob", "cyd"]
PLAYERS = [*LEADERS, "dan", "eve", "fay", "gus", "hal"]
ROSTER = """username,name,club,federation slow,member,paid
ann,Anne Côté,2000,,yes,yes
bob,Robert Roy,,2050,yes,yes
cyd,Cyd Lévy,1900,,yes,yes
dan,Dan Ouimet,1800,,yes,no
eve,Ève Tran,1700,,yes,yes
fay,Fay Simard,1600,,yes,yes
gus,Gus Morin,1500,,yes,yes
hal,Hal Dubé,,,yes,yes
ivy,Ivy Caron,1400,,yes,no
joe,Joe Gagné,2200,,no,yes
"""
ARMAGEDDON = {"initial": 300, "increment": 3, "blackInitial": 240, "incrementFromMove": 61}


def sit_down(people, board):
    """Both players connect, and are told of their game without having asked for one."""
    sockets = {color: people[board[color]["name"]].socket() for color in ("white", "black")}
    for color, socket in sockets.items():
        start = socket.expect("gameStart", game=board["gameId"], color=color)
        assert start["clock"] == board["clock"]
    return sockets, start


def open_game(people, board):
    sockets, _ = sit_down(people, board)
    for ply, (color, uci) in enumerate([("white", "e2e4"), ("black", "e7e5")], 1):
        sockets[color].send("move", game=board["gameId"], uci=uci, ply=ply)
        sockets[color].expect("move", ply=ply)
    for socket in sockets.values():
        socket.close()


def end_game(people, board):
    """The three leaders beat the others. Every other game is drawn."""
    sockets, start = sit_down(people, board)
    assert start["moves"] == ["e2e4", "e7e5"]
    others = [color for color in sockets if board[color]["name"] not in LEADERS]
    if len(others) == 1:
        sockets[others[0]].send("resign", game=board["gameId"])
    else:
        sockets["white"].send("draw", game=board["gameId"])
        sockets["black"].expect("drawOffer")
        sockets["black"].send("draw", game=board["gameId"])
    for socket in sockets.values():
        socket.expect("gameEnd")
        socket.close()


def test_a_championship_survives_a_crash_and_goes_to_the_second_armageddon():
    with Server() as server, Club(server) as club:
        tokens = server.add_users(*PLAYERS, "joe")
        people = {name: Person(server, club, name, token) for name, token in tokens.items()}
        organiser = club.person(admin=True)
        imported = organiser.http.post("/api/roster/import?link=true", content=ROSTER)
        assert imported.status_code == 200, imported.text
        made = organiser.post("/api/tournament", preset="championship", roundInterval=0)
        path = f"/api/tournament/{made['id']}"
        assert people["joe"].http.post(f"{path}/join").json()["code"] == "notMember"
        people["ann"].post(f"{path}/join")
        assert organiser.post(f"{path}/players", roster=True)["nbPlayers"] == 9
        organiser.post(f"{path}/player/dan/fee")
        organiser.post(f"{path}/start")

        def in_play(route, part, games):
            listed = organiser.get(f"{path}/{route}")[part]
            return [game for each in listed for game in each[games] if game["status"] == "playing"]

        for number in range(1, 5):
            boards = wait_until(lambda: in_play("rounds", "rounds", "boards"), "a round")
            assert [board["slot"] for board in boards] == [f"{number}.{n}" for n in range(1, 5)]
            for board in boards:
                open_game(people, board)
            if number == 3:
                server.kill(redis=True)
                server.restart()
            for board in boards:
                end_game(people, board)
        games = []
        for _ in range(8):
            games += wait_until(lambda: in_play("playoff", "parts", "games"), "a playoff game")
            open_game(people, games[-1])
            end_game(people, games[-1])
        page = wait_until(lambda: (p := organiser.get(path))["isFinished"] and p, "the finish")

        rapid = [{"initial": seconds, "increment": 10} for seconds in [900] * 3 + [600] * 3]
        assert [game["clock"] for game in games] == [*rapid, ARMAGEDDON, ARMAGEDDON]
        first, second = ({game[c]["name"] for c in ("white", "black")} for game in games[-2:])
        assert (first, second) == ({"bob", "cyd"}, {"ann", games[-2]["black"]["name"]})
        champion = games[-1]["black"]
        assert page["winner"]["name"] == page["podium"][0]["name"] == champion["name"]

        awards = organiser.get(f"{path}/prizes")["awards"]
        shares = {a["name"]: a["amount"] for a in awards if a["prize"] == "place"}
        assert (sorted(shares), sorted(shares.values())) == (LEADERS, [11.66, 11.67, 11.67])
        gains = {n: people[n].get("/api/account")["perfs"]["rapid"] for n in PLAYERS[:-1]}
        assert {perf["games"] for perf in gains.values()} == {4}
        climbers = [award for award in awards if award["prize"] == "ratingGain"]
        assert round(sum(award["amount"] for award in climbers), 2) == 5
        assert all(award["ratingGain"] > 0 and award["name"] in gains for award in climbers)

        _, lines = read_trf(organiser.http.get(f"{path}/results.trf").text)
        assert (lines[1].name, lines[1].rating, lines[1].points) == ("Robert Roy", 1950, 3)
        assert organiser.http.get(f"{path}/games").text.count("[Event ") == 16 + 8
        server.restart()
        [trophy] = club.visitor().get("/api/trophies")["trophies"]
        year = datetime.fromtimestamp(page["startsAt"] / 1000, UTC).year
        [line] = trophy["champions"]
        assert (line["year"], line["name"]) == (year, champion["name"])
        assert "displayName" not in line
        [line] = organiser.get("/api/trophies")["trophies"][0]["champions"]
        assert line["displayName"] == champion["displayName"]
