import json

import pytest

from app.main.cli import build
from arena.errors import Refused

GAME = (
    '[White "{}"]\n[Black "{}"]\n[WhiteTeam "red"]\n[BlackTeam "blue"]\n[Result "1-0"]\n\n1-0\n\n'
)


@pytest.fixture
def score(capsys):
    def run(*words):
        build()(["score", *map(str, words)], standalone_mode=False)
        return capsys.readouterr().out

    return run


def test_a_real_battle_gives_its_published_team_scores(score, shared_data):
    folder = shared_data / "team-battle"
    rows = list(map(json.loads, score(folder / "games.pgn", "--teams", "--json").splitlines()))
    top = [{key: row[key] for key in ("rank", "id", "score")} for row in rows[:10]]
    assert top == json.loads((folder / "teams.json").read_text())


def test_leaders_sets_how_many_score_and_people_see_both_tables(score, tmp_path):
    (file := tmp_path / "games.pgn").write_text(GAME.format("Ann", "Bo") + GAME.format("Cy", "Di"))
    for leaders, points in ((1, 2), (2, 4)):
        best = json.loads(score(file, "--teams", "--json", "--leaders", leaders).splitlines()[0])
        assert (best["id"], best["score"]) == ("red", points)
    assert len(score(file, "--json").splitlines()) == 4
    assert {"Team", "Player"} <= set(score(file).split())


def test_asking_for_teams_of_games_that_name_none_is_refused(score, tmp_path):
    (file := tmp_path / "games.pgn").write_text(GAME.format("Ann", "Bo").replace("Team", "Club"))
    with pytest.raises(Refused, match="no game has a WhiteTeam"):
        score(file, "--teams")
