import os
from pathlib import Path

import pytest

from app.platform.settings import Settings
from arena.errors import Refused


@pytest.fixture(autouse=True)
def no_variables(monkeypatch):
    for name in [name for name in os.environ if name.startswith("FLAMBEAU_")]:
        monkeypatch.delenv(name)


def test_the_defaults_are_loopback_and_sqlite_in_the_data_folder():
    settings = Settings()
    assert settings.base_url == "http://127.0.0.1:8000"
    assert settings.sql_url == f"sqlite+aiosqlite:///{Path.cwd()}/flambeau-data/flambeau.db"


def test_a_flag_beats_a_variable_and_an_absent_flag_does_not(monkeypatch):
    monkeypatch.setenv("FLAMBEAU_PORT", "9001")
    assert Settings(port=9002).port == 9002
    assert Settings(port=None).port == 9001


@pytest.mark.parametrize(
    ("values", "url"),
    [
        ({"host": "0.0.0.0"}, "http://127.0.0.1:8000"),
        ({"host": "::", "port": 81}, "http://[::1]:81"),
        ({"public_url": "https://Chess.example.org/"}, "https://chess.example.org"),
    ],
)
def test_links_start_with_an_address_that_a_browser_can_open(values, url):
    assert Settings(**values).base_url == url


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg"])
def test_a_postgresql_url_gets_the_async_driver(scheme):
    settings = Settings(database_url=f"{scheme}://club@localhost/chess")
    assert settings.sql_url == "postgresql+asyncpg://club@localhost/chess"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("port", "eighty"),
        ("port", 65536),
        ("workers", 0),
        ("host", ""),
        ("redis_url", "localhost:6379"),
        ("redis_url", "redis://:hunter2@localhost:port"),
        ("database_url", "mysql://club:hunter2@localhost/chess"),
        ("database_url", "postgresql+psycopg2://club:hunter2@localhost/chess"),
        ("public_url", "chess.example.org"),
        ("public_url", "https://example.org/chess"),
    ],
)
def test_a_bad_value_is_refused_in_one_line_that_names_it_and_holds_no_password(name, value):
    with pytest.raises(Refused, match=f"FLAMBEAU_{name.upper()}") as refusal:
        Settings(**{name: value})
    assert "\n" not in str(refusal.value)
    assert "hunter2" not in str(refusal.value)
