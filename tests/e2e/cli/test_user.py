import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.features.accounts.sessions import SIGN_IN_PATH
from app.main.cli import build
from app.main.cli.user import with_accounts
from app.platform.identity.scopes import ALL_SCOPES
from arena.errors import Refused
from arena.game.perf_type import PerfType
from arena.rating import Rating
from tests.support.servers import flambeau


@pytest.fixture
def user(tmp_path, capsys):
    def run(*words):
        build()(["user", *words, "--data-dir", str(tmp_path)], standalone_mode=False)
        return capsys.readouterr().out.splitlines()

    return run


@pytest.fixture
def ask(tmp_path, monkeypatch):
    monkeypatch.delenv("FLAMBEAU_DATABASE_URL", raising=False)
    return lambda work: with_accounts(tmp_path, None, work)


def test_add_prints_a_line_each_with_a_token_of_every_scope(user, ask):
    rows = list(
        map(json.loads, user("add", "Ann", "Bob", "--bot", "--admin", "--rating=1850", "--json"))
    )
    assert [list(row) for row in rows] == [["username", "token", "signInPath"]] * 2
    grant = ask(lambda accounts: accounts.tokens.grant(rows[1]["token"]))
    assert (grant.user.name, grant.user.bot, grant.user.admin) == ("Bob", True, True)
    assert grant.scopes == ALL_SCOPES
    assert ask(lambda accounts: accounts.rating("Ann", PerfType.RAPID)) == Rating(1850, 100)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["ANN"], "already taken: Ann"),
        (["bob"], "given twice: bob"),
        (["no good"], "'no good' is not a username"),
        (["--rating=9000"], "between 400 and 4000"),
    ],
)
def test_add_makes_all_or_none(user, ask, words, cause):
    user("add", "Ann")
    with pytest.raises(Refused, match=cause):
        user("add", "Bob", *words)
    assert ask(lambda accounts: accounts.find("Bob")) is None


def test_link_prints_a_whole_working_path_for_people(user, ask):
    user("add", "Ann")
    name, path = user("link", "ann")[1].split()
    assert name == "Ann"
    assert ask(lambda accounts: accounts.sessions.redeem(path.removeprefix(SIGN_IN_PATH)))
    with pytest.raises(Refused, match="no user named 'Bob'"):
        user("link", "Bob")


def test_processes_that_meet_on_a_new_database_add_ten_thousand_names(database_url):
    def add(batch):
        names = [f"{batch}{number}" for number in range(size[batch])]
        return flambeau("user", "add", *names, "--database-url", database_url, "--json")

    size = {"a": 10_000, "b": 1}
    with ThreadPoolExecutor() as threads:
        runs = list(threads.map(add, size))
    assert [(run.stderr, len(run.stdout.splitlines())) for run in runs] == [("", 10_000), ("", 1)]
