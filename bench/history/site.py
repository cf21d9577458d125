"""Fills a database with a site's read model, in bulk.

Each tournament has 20 players and 100 games, which all share one log. Ten tournaments, spread over
the site's life, are the club's: `Regular` organises and plays them, for a trophy. `Active`
organises and plays every other tournament, for the team `busy`: a history that grows with the site.
"""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from random import Random

import chess
from sqlalchemy import Column, Connection, Integer, MetaData, String, Table, case, insert, select
from sqlalchemy import literal as value

from app.engine.archive import totals
from app.engine.archive.summaries import TournamentRow
from app.engine.log import codec
from app.features.accounts.credentials import Kind, issue
from app.features.accounts.users import insert_users
from app.features.history.particulars import Particulars, RoundsStats
from app.platform.identity.user import NewUser
from app.platform.sql import tables
from app.platform.sql.tables import entries, games, tournaments
from app.transport.wire import text
from arena.game.events import GameCreated, GameEnded, Moved, Player, Status
from arena.tournament.ids import game_id
from arena.tournament.settings import Entry
from clocks.color import WHITE
from clocks.time_control import TimeControl

GAMES_EACH, PLAYERS_EACH, CLUB_EVENTS = 100, 20, 10
FIRST_MS, APART_MS = 1_500_000_000_000, 7_200_000

_ARENA = '{"minutes":60,"finishesAt":0,"berserkable":true,"streakable":true,"pairBy":"rating"}'
_SWISS = '{"round":10,"nbRounds":10}'
_OF_A_GAME = '{"tags":{"WhiteEntry":"1","BlackEntry":"2"},"worth":{"white":{},"black":{}}}'
_STATS = RoundsStats(
    games=100, white_wins=100, black_wins=0, draws=0, byes=0, absences=0, average_rating=1500
)
_USUAL = TournamentRow(
    **dict.fromkeys(("id", "creator", "trophy"), ""),
    **dict.fromkeys(("starts_ms", "finished_ms", "increment_ms"), 0),
    **dict.fromkeys(("black_initial_ms", "team", "winner"), None),
    **dict.fromkeys(("over_the_board", "private", "hidden", "cancelled", "publish_names"), False),
    name="Evening arena",
    system="arena",
    time_zone="UTC",
    initial_ms=180_000,
    rated=True,
    counts=True,
    ended_early=False,
    won_by_lot=False,
    players=PLAYERS_EACH,
    format_fields=_ARENA,
)


def tournament_id(number: int) -> str:
    return f"T{number:07}"


def fill(connection: Connection, count: int) -> None:
    """With `count` tournaments, a multiple of 100."""
    names = [f"Player{number}" for number in range(2 * count)]
    insert_users(connection, [NewUser(name) for name in (*names, "Regular", "Active")], FIRST_MS)
    teams = ["club", "busy", *(f"team{number}" for number in range(count // 10))]
    same = {"description": "", "open": True, "created_by": "regular", "created_ms": FIRST_MS}
    connection.execute(insert(tables.teams), [same | {"id": id, "name": id} for id in teams])
    leader = {"user_id": "player0", "role": "leader", "message": "", "since_ms": FIRST_MS}
    connection.execute(insert(tables.team_users).values(leader), [{"team_id": id} for id in teams])
    events = list(_events(count, names, teams[2:]))
    particulars = text(Particulars(Entry(), [], _STATS))
    connection.execute(
        insert(tournaments).values(particulars=particulars), [row.columns() for row, _ in events]
    )
    _fill_people(connection, events)
    _fill_games(connection)
    _fill_totals(connection, names)


def make_tokens(connection: Connection) -> dict[str, str]:
    secrets = issue(connection, Kind.TOKEN, ["regular", "active"], FIRST_MS)
    return dict(zip(("Regular", "Active"), secrets, strict=True))


def _events(
    count: int, names: list[str], teams: list[str]
) -> Iterator[tuple[TournamentRow, list[str]]]:
    rng = Random(1)
    for number in range(count):
        players, starts_ms = rng.sample(names, PLAYERS_EACH), FIRST_MS + number * APART_MS
        row = replace(_USUAL, creator=rng.choice(names), team=rng.choice(teams))
        if number % (count // CLUB_EVENTS) == 0:
            players[0], players[-1] = "Regular", "Active"
            row = replace(row, creator="Regular", team="club", trophy="Cup")
            row = replace(row, initial_ms=1_800_000, rated=False)
        elif number % 2:
            players[0], row = "Active", replace(row, creator="Active", team="busy")
        if number % 10 == 1:
            row = replace(row, system="swiss", format_fields=_SWISS)
        is_private = number % 10 in (3, 5, 7)
        row = replace(row, id=tournament_id(number), winner=players[0], private=is_private)
        yield replace(row, starts_ms=starts_ms, finished_ms=starts_ms + APART_MS // 2), players


def _fill_people(connection: Connection, events: list[tuple[TournamentRow, list[str]]]) -> None:
    lines = [
        {"tournament_id": row.id, "user_id": name.lower(), "name": name, "rank": rank}
        | {"last_game_ms": row.starts_ms}
        for row, players in events
        for rank, name in enumerate(players, 1)
    ]
    same = {"bot": False, "score": 10, "rating": 1500, "provisional": False, "withdrawn": False}
    connection.execute(insert(entries).values(**same, games=10, format_fields="{}"), lines)
    teams = [
        {"tournament_id": r.id, "team_id": r.team, "starts_ms": r.starts_ms} for r, _ in events
    ]
    connection.execute(insert(tables.tournament_teams), teams)
    viewers = [
        {"tournament_id": row.id, "viewer": viewer.lower(), "finished_ms": row.finished_ms}
        for row, players in events
        if row.private
        for viewer in {row.creator, f"team:{row.team}", *players}
    ]
    connection.execute(insert(tables.tournament_viewers), viewers)


def _fill_games(connection: Connection) -> None:
    columns = [Column(name, Integer) for name in ("number", "white", "black")]
    boards = Table("boards", MetaData(), Column("serial", String), *columns, prefixes=["TEMPORARY"])
    boards.create(connection)
    connection.execute(insert(boards), list(_boards()))
    white, black, event = entries.alias(), entries.alias(), tournaments.c
    at_ms = event.starts_ms + 1_000 * boards.c.number
    row = {
        "id": event.id + boards.c.serial,
        "tournament_id": event.id,
        "private": event.private,
        "speed": case((event.rated, "blitz"), else_="classical"),
        "rated": event.rated,
        "created_ms": at_ms,
        "ended_ms": at_ms + 300_000,
        "white_id": white.c.user_id,
        "black_id": black.c.user_id,
        "white_diff": case((event.rated, 6)),
        "black_diff": case((event.rated, -6)),
    }
    same = {"status": "resign", "winner": "white", "counted": True, "format_fields": _OF_A_GAME}
    same |= {"white_rating": 1500, "white_provisional": False, "white_points": 2.0}
    same |= {"black_rating": 1500, "black_provisional": False, "black_points": 0.0}
    row |= {name: value(each) for name, each in (same | {"log": _game_log()}).items()}
    played = (
        select(*row.values())
        .join_from(tournaments, white, white.c.tournament_id == event.id)
        .join(boards, boards.c.white == white.c.rank)
        .join(black, (black.c.tournament_id == event.id) & (black.c.rank == boards.c.black))
    )
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL maintenance_work_mem = '256MB'")
        connection.exec_driver_sql("ANALYZE")
    for index in games.indexes:
        index.drop(connection)
    connection.execute(insert(games).from_select(list(row), played))
    for index in games.indexes:
        index.create(connection)


def _boards() -> Iterator[dict[str, object]]:
    """Each of the upper half meets each of the lower."""
    half = PLAYERS_EACH // 2
    for number in range(GAMES_EACH):
        round, board = divmod(number, half)
        pair = (1 + board, 1 + half + (board + round) % half)
        white, black = pair[::-1] if round % 2 else pair
        yield {"serial": game_id("", number), "number": number, "white": white, "black": black}


def _game_log() -> bytes:
    """A short game, so that writing it out hides little of what finding it costs."""
    players = Player("White", 1500), Player("Black", 1500)
    events = [GameCreated("T00000000000", *players, TimeControl(180_000), 20_000, FIRST_MS, True)]
    board, rng = chess.Board(), Random(1)
    for ply in range(1, 11):
        board.push(move := rng.choice(list(board.legal_moves)))
        events.append(Moved(move.uci(), 180_000 - 731 * ply, 1_000, FIRST_MS + 1_462 * ply))
    events.append(GameEnded(Status.RESIGN, WHITE, 170_000, 170_000, FIRST_MS + 20_000))
    return zlib.compress(codec.pack(map(codec.encode, events)))


def _fill_totals(connection: Connection, names: list[str]) -> None:
    """Only the players who are measured need true ones."""
    ids = [{"user_id": name.lower()} for name in names]
    counts = {"private": False, "played": 100, "rated": 100, "won": 50, "drawn": 0, "lost": 50}
    connection.execute(insert(tables.game_counts).values(counts), ids)
    connection.execute(insert(tables.rating_changes).values(speed="blitz", latest="[]"), ids)
    totals.recount(connection, ["regular", "active"])
