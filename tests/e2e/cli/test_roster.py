import json

import pytest

from app.engine.cluster.time import ServerTime
from app.features.roster.service import Roster
from app.main.cli import build
from app.main.cli.user import with_database
from tests.support.servers import flambeau


def stored_members(data_dir):
    return with_database(data_dir, None, lambda database: Roster(database, ServerTime()).members())


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.delenv("FLAMBEAU_DATABASE_URL", raising=False)

    def run(file, *words):
        words = ["user", "import", str(file), "--data-dir", str(tmp_path), *words]
        build()(words, standalone_mode=False)
        return capsys.readouterr().out.splitlines()

    return run


def test_one_roster_saved_three_ways_gives_the_same_six_accounts(run, shared_data, tmp_path):
    folder = shared_data / "rosters"
    expected = list(map(json.loads, (folder / "expected.ndjson").read_text("utf-8").splitlines()))
    for file in ("excel-fr.csv", "clean.csv", "typed.tsv"):
        rows = list(map(json.loads, run(folder / file, "--json")))
        assert all(row.pop("username") for row in rows)
        assert rows == expected
        members = stored_members(tmp_path)
        assert len(members) == 6
        assert (sum(m.is_member for m in members), sum(m.paid for m in members)) == (5, 4)


def test_a_dry_run_shows_the_table_and_stores_nothing(run, tmp_path):
    (file := tmp_path / "club.csv").write_text("name,federation slow\nBo [b]Li,1700")
    assert run(file, "--dry-run")[1].split()[:5] == [
        "BoBLi",
        "Bo",
        "[b]Li",
        "1600",
        "federationSlow",
    ]
    assert stored_members(tmp_path) == []


def test_a_column_is_asked_about_and_then_read_as_told(run, tmp_path):
    (file := tmp_path / "club.csv").write_text("name,DWZ\nBo Li,1700")
    asked = flambeau("user", "import", file, "--data-dir", tmp_path)
    assert "Column A (name): name\nColumn B (DWZ): undecided" in asked.stderr
    assert json.loads(run(file, "--json", "--column", "DWZ=assigned")[0])["rating"] == 1700


def test_a_bad_cell_is_named_on_standard_error(tmp_path):
    (file := tmp_path / "club.csv").write_text("name,club\nBo Li,17OO")
    done = flambeau("user", "import", file, "--data-dir", tmp_path, "--dry-run", "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "Row 2, column B (club): '17OO' is not a rating" in done.stderr


def test_a_terminal_without_accents_still_gets_its_table(tmp_path, monkeypatch):
    (file := tmp_path / "club.csv").write_text("name\nLéa Roy", "utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "L?a Roy" in flambeau("user", "import", file, "--data-dir", tmp_path).stdout
