"""Chess960, given positions, time odds and engine matches, from the outside."""

import io
import json

import chess
import chess.pgn
import pytest

from tests.support.servers import is_live, wait_until

GAMBIT = "rnbqkbnr/pppp1ppp/8/4p3/4PP2/8/PPPP2PP/RNBQKBNR b KQkq - 0 2"
SWAPS = "rnbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/RNBBQKRN w KQkq - 0 1"
JSON = {"Accept": "application/x-ndjson"}


def read_back(person, path):
    text, games = io.StringIO(person.http.get(path).text), []
    while game := chess.pgn.read_game(text):
        assert not game.errors
        games.append(game)
    return games


def archived(club, organiser, id):
    """Ends it, and gives its line in a list, which then comes from the read model."""
    organiser.post(f"/api/tournament/{id}/terminate")
    wait_until(lambda: not is_live(club.server, id), "the archive")
    lines = organiser.http.get(f"/api/user/{organiser.name}/tournament/created").text
    return next(line for line in map(json.loads, lines.splitlines()) if line["id"] == id)


def challenge(one, other, **terms):
    made = one.post(f"/api/challenge/{other.name}", **{"clock.limit": 300} | terms)
    seen = other.get(f"/api/challenge/{made['id']}/show")
    other.post(f"/api/challenge/{made['id']}/accept")
    return made, seen


def test_chess960_is_drawn_for_each_game_and_moves_only_its_own_rating(club):
    game = club.game(variant="chess960")
    fen, white = game.start["initialFen"], game.white_person
    assert chess.Board(fen, chess960=True).chess960_pos() is not None
    game.play("e2e4 e7e5")
    game.black.send("resign", game=game.id)
    rating = game.white.expect("rating")["rating"]
    perfs = white.get(f"/api/user/{white.name}")["perfs"]
    assert (perfs["chess960"]["rating"], perfs["chess960"]["games"]) == (rating, 1)
    assert rating > 1500 and (perfs["blitz"]["rating"], perfs["blitz"]["games"]) == (1500, 0)
    assert club.game().start["white"]["rating"] == 1500
    assert challenge(white, club.person(), variant="chess960")[0]["challenger"]["rating"] == rating

    line = archived(club, game.organiser, game.tournament)
    assert (line["variant"]["key"], line["perf"]["key"]) == ("chess960", "chess960")
    assert read_back(white, f"/api/games/user/{white.name}?perfType=blitz") == []
    [read] = read_back(white, f"/api/games/user/{white.name}?perfType=chess960")
    assert (read.headers["Variant"], read.headers["FEN"]) == ("Chess960", fen)
    watcher = club.visitor().socket()
    watcher.send("watch", game=game.id)
    assert watcher.expect("game")["initialFen"] == fen


def test_a_theme_night_is_named_unrated_and_may_have_black_first(club):
    game = club.game(position=GAMBIT.replace(" ", "_"), rated=True)
    assert (game.start["initialFen"], game.start["rated"]) == (GAMBIT, False)
    game.black.send("move", game=game.id, uci="e5f4", ply=1)
    assert game.white.expect("move")["ply"] == 1
    game.white.send("resign", game=game.id)
    game.black.expect("gameEnd")
    late = game.organiser.http.post(f"/api/tournament/{game.tournament}", json={"position": ""})
    assert late.json()["code"] == "alreadyStarted"
    line = archived(club, game.organiser, game.tournament)
    assert line["position"] == {"fen": GAMBIT, "name": "King's Gambit", "eco": "C30"}
    [read] = read_back(club.visitor(), f"/api/tournament/{game.tournament}/games")
    assert (read.headers["ECO"], read.headers["Opening"]) == ("C33", "King's Gambit Accepted")


def test_a_book_is_previewed_kept_through_an_edit_and_taken_away(club):
    organiser, book = club.person(), "1. e4 e5 2. f4\nOurs: 1. d4"
    preview = organiser.post("/api/openings/preview", openings=book)
    assert [each["name"] for each in preview["openings"]] == ["King's Gambit", "Ours"]
    assert organiser.get("/api/openings", term="kings gambit")["openings"][0]["fen"] == GAMBIT
    path = f"/api/tournament/{organiser.create(openings=book, waitMinutes=60)}"
    assert organiser.post(path, name="Theme night")["nbOpenings"] == 2
    assert club.visitor().get(f"{path}/openings") == preview
    usual = organiser.post(path, position="", rated=True)
    assert usual["rated"] and "nbOpenings" not in usual


@pytest.mark.parametrize(
    ("fields", "field", "case"),
    [
        ({"variant": "atomic"}, "variant", "variant"),
        ({"position": SWAPS}, "position", "castling"),
        ({"openings": "1. e4\n1. f3 e5 2. g4 Qh4#"}, "openings", "mate"),
        ({"openings": "1. e4", "position": GAMBIT}, "openings", "twoBooks"),
        ({"handicap": True, "armageddon": True}, "handicap", "handicapInArmageddon"),
        ({"system": "roundRobin", "gamesPerPairing": 3}, "gamesPerPairing", "oddGames"),
    ],
)
def test_what_cannot_be_played_is_refused_by_name(club, fields, field, case):
    answer = club.person().http.post(
        "/api/tournament", json={"clockTime": 3, "minutes": 9} | fields
    )
    told = answer.json()
    assert (answer.status_code, told["values"]["field"], told["case"]) == (400, field, case)


def test_a_bot_is_told_its_start_and_its_own_clock_in_lichess_words(club):
    one, other = club.bot(), club.bot()
    odds = {"opponentClock.limit": 60, "opponentClock.increment": 2}
    made, seen = challenge(one, other, fen=GAMBIT, color="black", rated=True, **odds)
    assert (seen["variant"]["key"], seen["initialFen"]) == ("fromPosition", GAMBIT)
    assert (made["timeControl"]["limit"], seen["timeControl"]["limit"]) == (300, 60)
    full = one.game(made["id"]).expect("gameFull")
    assert (full["variant"]["name"], full["initialFen"]) == ("From Position", GAMBIT)
    clocks = [full["state"][key] for key in ("wtime", "winc", "btime", "binc")]
    assert (clocks, full["rated"]) == ([60_000, 2_000, 300_000, 0], False)

    id = challenge(one, other, variant="chess960", fen=SWAPS, color="white")[0]["id"]
    assert one.act(id, "move/f1g1").is_success
    full = other.game(id).expect("gameFull")
    assert (full["variant"]["name"], full["state"]["moves"]) == ("Chess960", "f1g1")
    assert one.http.get(f"/game/export/{id}", headers=JSON).json()["moves"] == "O-O"


def test_a_handicap_arena_sets_the_clocks_from_the_ratings(club):
    organiser = club.person()
    id = organiser.create(handicap=True, clockTime=5, clockIncrement=2)
    sockets = [club.person(rating=rating).socket() for rating in (1850, 1500)]
    for socket in sockets:
        socket.send("join", tournament=id)
    start = sockets[0].expect("gameStart")
    white, black = start["clock"], start["clock"]["black"]
    clocks = [(side["initial"], side["increment"]) for side in (white, black)]
    assert (clocks if start["color"] == "white" else clocks[::-1]) == [(210, 1.4), (300, 2)]
    assert not (start["rated"] or start["berserkable"])
    sockets[0].send("resign", game=start["game"])
    assert archived(club, organiser, id)["handicap"]


def test_a_match_gives_elo_its_interval_and_the_pairs(club):
    organiser, players = club.arbiter(), [club.person(), club.person()]
    fields = {"system": "roundRobin", "gamesPerPairing": 6, "variant": "chess960"}
    id = organiser.create(overTheBoard=True, waitMinutes=60, **fields)
    path, best = f"/api/tournament/{id}", players[1].name
    for player in players:
        organiser.post(f"{path}/player/{player.name}")
    assert organiser.get(f"{path}/stats")["pentanomial"] == [0] * 5
    organiser.post(f"{path}/start")
    for number, points in enumerate([1, 0.5, 0.5, 0.5, 1, 0], 1):
        if number > 1:
            organiser.post(f"{path}/next-round")
        [board] = organiser.get(f"{path}/rounds", round=number)["rounds"][0]["boards"]
        assert chess.Board(board["initialFen"], chess960=True).chess960_pos() is not None
        white = points if board["white"]["name"] == best else 1 - points
        result = {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"}[white]
        organiser.post(f"{path}/result", slot=board["slot"], result=result)
    stats = club.visitor().get(f"{path}/stats")
    assert (stats["pentanomial"], round(stats["los"], 3)) == ([0, 0, 2, 1, 0], 0.89)
    found = [
        (p["name"], *(round(p[k]) for k in ("elo", "eloLow", "eloHigh"))) for p in stats["players"]
    ]
    assert found == [(best, 58, -35, 161), (players[0].name, -58, -161, 35)]
    assert len(read_back(organiser, f"{path}/games")) == 6


@pytest.mark.parametrize("against", ["person", "bot"])
def test_evaluations_reach_no_opponent_while_they_could_help(club, against):
    bot, other = club.bot(), club.bot() if against == "bot" else club.person()
    sockets = bot.socket(), other.socket()
    id = challenge(bot, other, color="white")[0]["id"]
    for ply, uci in enumerate(["e2e4", "e7e5", "g1f3", "b8c6", "f1b5", "a7a6", "b5a4"], 1):
        if ply % 2:
            sockets[0].send("evaluation", game=id, cp=7770 + ply)
        sockets[1 - ply % 2].send("move", game=id, uci=uci)
        for socket in sockets:
            socket.expect("move", ply=ply)

    def seen_by(reader):
        return [each["cp"] for each in reader.get(f"/api/game/{id}/evaluations")["evaluations"]]

    assert not any("cp" in frame for frame in sockets[1].settled())
    assert "%eval" not in other.http.get(f"/game/export/{id}?evals=true").text
    assert (seen_by(other), seen_by(club.visitor())) == ([], [7771] if against == "bot" else [])
    other.post(f"/api/board/game/{id}/resign")
    assert seen_by(club.visitor()) == [7771, 7773, 7775, 7777]
    assert "[%eval 77.73]" in other.http.get(f"/game/export/{id}?evals=true").text
