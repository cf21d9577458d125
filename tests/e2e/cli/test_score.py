import gzip
import json
import random
import subprocess

import pytest

from tests.support.servers import FLAMBEAU, ROOT, flambeau

GAME = '[White "[red]Ana"]\n[Black "Ben"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n'


@pytest.mark.parametrize("shuffled", [False, True])
def test_a_real_arena_scores_as_it_did_on_lichess(shared_data, tmp_path, shuffled):
    battle = shared_data / "team-battle"
    path = battle / "games.pgn"
    if shuffled:
        games = path.read_text().split("\n\n\n")
        assert len(games) >= 1463
        random.Random(1).shuffle(games)
        path = tmp_path / "shuffled.pgn"
        path.write_text("\n\n\n".join(games))
    lines = flambeau("score", path, "--json").stdout.splitlines()
    ours = {row["username"]: row for row in map(json.loads, lines)}
    listed = map(json.loads, (battle / "results.ndjson").read_text().splitlines())
    theirs = {row["username"]: row for row in listed if row["sheet"]["scores"]}
    assert len(theirs) == 184
    for name, row in theirs.items():
        for field in "score", "sheet", "performance", "team":
            assert ours[name][field] == row[field], (name, field)
    assert [name for name in ours if name in theirs] == list(theirs)


def test_the_table_shows_names_as_they_are_and_notes_go_to_standard_error():
    command = [*FLAMBEAU, "score", "-"]
    done = subprocess.run(command, cwd=ROOT, input=GAME, capture_output=True, text=True)
    assert [line.split() for line in done.stdout.splitlines()[1:]] == [
        ["1", "Ben", "2", "2000", "2"],
        ["2", "[red]Ana", "0", "1000", "0"],
    ]
    assert "ratings are missing" in done.stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "no game"),
        (b"name,rating\n", "expected a PGN tag"),
        (gzip.compress(GAME.encode(), mtime=0), "not a text file"),
        (GAME.replace("g4", "g5").encode(), "2. g5 is not legal"),
    ],
    ids=["missing", "empty", "csv", "gzip", "illegal"],
)
def test_a_bad_file_gets_one_line_naming_it_and_the_cause(tmp_path, content, cause):
    path = tmp_path / "games.pgn"
    if content is not None:
        path.write_bytes(content)
    done = flambeau("score", path)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert "games.pgn" in line
    assert cause in line
