from io import StringIO

from rich.console import Console

from app.client import Connection
from app.client.scoreboard import Scoreboard
from app.client.terminal import draw


def test_a_leaderboard_shows_sheets_flames_and_top_games_and_keeps_names_as_text():
    board = Scoreboard(Connection("http://127.0.0.1:1"), "t", "link")
    board.is_connected = True
    board.head = {
        "fullName": "[bold]Cup[/] \x1b[2J\x9b",
        "clock": {"limit": 90, "increment": 1},
        "isStarted": True,
        "isFinished": False,
        "finishesAt": 0,
        "nbPlayers": 3,
        "duels": [{"p": [{"n": "One", "k": 1}, {"n": "Two", "k": 2}]}],
    }
    sheet = {"scores": "4220", "fire": True}
    board.players = [{"rank": 1, "name": "One", "rating": 1500, "score": 8, "sheet": sheet}]
    console = Console(file=StringIO(), width=80, color_system=None)
    console.print(draw(board, console))
    lines = [" ".join(line.split()) for line in console.file.getvalue().splitlines()]
    assert "[bold]Cup[/] [2J (1.5+1) 0:00 left" in lines
    assert "1 One 1500 8 🔥 0224" in lines
    assert lines[-4:] == ["and 2 more", "", "Top games", "#1 One v #2 Two"]
