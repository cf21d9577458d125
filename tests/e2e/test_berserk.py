"""The berserk library, as PyPI has it, with only its URL changed."""

import io
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import berserk
import chess.pgn
import pytest

from tests.support.servers import ROOT, wait_until

MATE = ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "h5f7"]


def connect(club, person):
    session = club.enter_context(berserk.TokenSession(person.token))
    session.trust_env = False
    return berserk.Client(session, base_url=club.server.url)


def play(api, games):
    """Plays its side of a mate in each of its next games, and gives their ids."""
    played = []
    for event in api.stream_incoming_events():
        if event["type"] != "gameStart":
            continue
        game, is_black = event["game"]["id"], event["game"]["color"] == "black"
        api.post_message(game, "Good luck")
        answered = None
        for line in api.stream_game_state(game):
            state = line.get("state", line)
            if state.get("status") == "started":
                ply = len(state["moves"].split())
                # A credit to the clock repeats the position.
                if ply % 2 == is_black and ply != answered:
                    answered = ply
                    api.make_move(game, MATE[ply])
        played.append(game)
        if len(played) == games:
            return played
    return played


def test_berserk_creates_an_arena_plays_it_by_both_apis_and_exports_it(club):
    people = club.person(), club.person(), club.bot()
    organiser, person, bot = (connect(club, each) for each in people)
    arena = organiser.tournaments.create_arena(3, 0, 20, name="Open", wait_minutes=0, rated=True)
    id = arena["id"]
    assert isinstance(arena["startsAt"], datetime)
    assert id in [each["id"] for each in organiser.tournaments.get()["started"]]
    assert bot.account.get()["title"] == "BOT"
    person.tournaments.join_arena(id, should_pair_immediately=True)
    bot.tournaments.join_arena(id)
    with ThreadPoolExecutor() as pool:
        games, same = pool.map(play, (person.board, bot.bots), (2, 2))
    assert games == same
    bot.tournaments.withdraw_arena(id)
    organiser.tournaments.terminate_arena(id)

    assert organiser.tournaments.get_tournament(id)["isFinished"]
    results = list(organiser.tournaments.stream_results(id, sheet=True))
    assert sorted(row["sheet"]["scores"] for row in results) == ["02", "20"]
    exported = list(organiser.tournaments.export_arena_games(id))[-2:]
    assert [(game["id"], game["status"]) for game in exported] == [(g, "mate") for g in games[::-1]]
    for pgn in list(organiser.tournaments.export_arena_games(id, as_pgn=True))[-2:]:
        assert chess.pgn.read_game(io.StringIO(pgn)).end().board().is_checkmate()
    assert organiser.games.export(games[0])["moves"].endswith("Qxf7#")
    assert len(list(organiser.games.export_multi(*games, as_pgn=True))) == 2
    name = people[2].name
    wait_until(lambda: organiser.users.get_public_data(name)["count"]["all"] >= 2, "the archive")
    history = organiser.games.export_by_player(name, sort="dateAsc")
    assert [game["id"] for game in history][:2] == games
    assert organiser.users.get_public_data(name)["count"]["win"] == 1
    assert organiser.users.get_realtime_statuses(name)[0]["name"] == name
    assert [each["id"] for each in organiser.tournaments.stream_by_creator(people[0].name)] == [id]
    assert organiser.tournaments.tournaments_by_user(people[0].name)[0]["fullName"] == "Open"


def test_berserk_challenges_goes_through_a_draw_and_reads_refusals(club):
    people = club.person(), club.bot()
    person, bot = (connect(club, each) for each in people)
    with pytest.raises(berserk.exceptions.ResponseError) as refusal:
        person.tournaments.create_arena(3, 0, 20, variant="atomic")
    assert refusal.value.cause["error"].startswith("variant")
    game = person.challenges.create(people[1].name, False, 300, 3, color="white")["id"]
    assert [each["id"] for each in bot.challenges.get_mine()["in"]] == [game]
    bot.bots.accept_challenge(game)
    person.board.make_move(game, "e2e4")
    bot.bots.make_move(game, "e7e5")
    assert [each["gameId"] for each in person.games.get_ongoing()] == [game]
    assert next(person.games.export_ongoing_by_player(people[0].name))["id"] == game
    with pytest.raises(berserk.exceptions.ResponseError) as refusal:
        person.board.claim_victory(game)
    assert refusal.value.cause["code"] == "noClaim"
    bot.bots.post_message(game, "A draw?")
    assert person.board.get_game_chat(game) == [{"user": people[1].name, "text": "A draw?"}]
    person.board.offer_draw(game)
    bot.board.accept_draw(game)
    assert person.games.export(game)["status"] == "draw"


def test_the_bot_in_the_manual_plays_whole_games(club, tmp_path):
    [program] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text(), re.S)
    # Random games can last hundreds of moves. With this seed it is 35, whoever has White.
    (tmp_path / "bot.py").write_text(f"import random\nrandom.seed(10)\n{program}")
    organiser = club.person()
    tournament = organiser.create()
    bots = [
        subprocess.Popen([sys.executable, tmp_path / "bot.py", club.server.url, token, tournament])
        for token in (club.bot().token, club.bot().token)
    ]

    def second_game_has_begun():
        assert [bot.poll() for bot in bots] == [None, None]
        return organiser.get(f"/api/tournament/{tournament}")["nbGames"] > 1

    try:
        wait_until(second_game_has_begun, "a whole game")
    finally:
        for bot in bots:
            bot.kill()
            bot.wait()
    first = connect(club, organiser).games.export(tournament + "0000")
    assert first["status"] in ("mate", "draw", "stalemate")
