import json

import pytest
from typer.testing import CliRunner

from app.main.cli import build
from arena.errors import Refused
from tests.support.servers import flambeau


def bracket(words):
    return CliRunner().invoke(build(), ["bracket", *words.split()], catch_exceptions=False)


@pytest.mark.parametrize(
    ("words", "figures"),
    [
        ("--players 13", (16, 4, 3, None)),
        ("--players 25 --prequalified 6", (32, 5, 1, 2)),
        ("--players 31 --prequalified 6 --exempt 1", (64, 6, 15, 3)),
        ("--players 22 --prequalified 4 --exempt 2,2,1,1", (32, 5, 2, 2)),
        ("--players 1024", (1024, 10, 0, None)),
    ],
)
def test_json_is_one_line_of_four_figures(words, figures):
    names = ("size", "rounds", "byes", "prequalifiedEnterRound")
    assert json.loads(bracket(f"{words} --json").stdout) == dict(zip(names, figures, strict=True))


def test_the_table_shows_who_enters_each_round():
    lines = [line.split() for line in bracket("--players 31 --prequalified 6").stdout.splitlines()]
    assert ["2", "5", "15", "10"] in lines
    assert ["3", "10", "6", "8"] in lines
    assert ["6", "Final", "2", "1"] in lines


def test_the_organiser_is_told_when_no_bracket_fits():
    assert "top seeds" in bracket("--players 7 --prequalified 5 --json").stderr


@pytest.mark.parametrize(
    "words",
    [
        "--players 1025",
        "--players 8 --prequalified 9",
        "--players 8 --prequalified -1",
        "--players 8 --prequalified 2 --exempt 99",
        "--players 8 --prequalified 2 --exempt x",
        "--players 8 --prequalified 2 --exempt 1,1,1",
    ],
)
def test_a_bad_number_is_refused_by_its_flag(words):
    with pytest.raises(Refused, match=words.split()[-2]):
        bracket(words)


def test_a_refusal_goes_to_standard_error():
    done = flambeau("bracket", "--players", "1", "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "2 to 1,024 players" in done.stderr
