import random

import pytest

from arena.errors import Refused
from arena.formats.arena.standings import Standings
from arena.game.events import Player
from arena.pgn.recount import recount
from arena.pgn.syntax import decode
from arena.pgn.write import write_pgn
from clocks.color import BLACK, WHITE, Color
from clocks.time_control import ARMAGEDDON
from tests.unit.arena.game.table import BLITZ, START_MS, Table, quiet_moves

GAME = """[Event "Friday"]
[White "Zoé"]
[Black "Ben"]
[Result "1-0"]
[UTCDate "2024.03.01"]
[UTCTime "19:00:00"]
[WhiteElo "1600"]
[BlackElo "1500"]
[TimeControl "180+0"]

1. e4 { [%clk 0:01:30] } 1... e5 { [%clk 0:03:00] } 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6
5. d3 d6 6. c3 a6 7. a4 h6 1-0

"""
LATER_GAME = GAME.replace("19:00", "19:05").replace("0:01:30", "0:03:00")


def rows(standings):
    sheets = {name: standings.sheet(name) for name in standings.names()}
    return [(name, sheet.scores, sheet.performance) for name, sheet in sheets.items()]


def winners_sheet(pgn):
    return recount(pgn).standings.sheet("Zoé").digits


@pytest.mark.parametrize(
    ("control", "streakable"), [(BLITZ, True), (BLITZ, False), (ARMAGEDDON, True)]
)
def test_our_pgn_in_any_order_recounts_to_the_live_standings(control, streakable):
    lots, moves, live, texts = random.Random(3), quiet_moves(60), Standings(streakable), []
    players = [Player(name, 1500) for name in ("zoe", "cy", "ana", "ben")]
    for player in players:
        live.enter(player.name, player.rating)
    for number in range(50):
        white, black = lots.sample(players, 2)
        table = Table(control, white=white, black=black, at_ms=START_MS + number)
        if control.allows_berserk:
            table.do("berserk", lots.choice(list(Color)))
        table.play(moves[: lots.choice([0, 13, 14, 19, 20, 59, 60])])
        table.do("adjudicate", lots.choice([WHITE, BLACK, None]))
        if counted := number < 47:
            live.record(table.game.created, table.game.result())
        tags = {} if streakable else {"Streakable": "0"}
        texts.append(write_pgn(table.game, event="E", site="S", counted=counted, tags=tags))
    lots.shuffle(texts)
    recounted = recount("".join(texts))
    assert (rows(recounted.standings), recounted.notes) == (rows(live), [])


def test_a_dead_heat_goes_to_the_earlier_entry():
    table = Table(white=Player("ana", 1500), black=Player("zoe", 1500))
    table.do("adjudicate", None)
    pgn = write_pgn(table.game, event="E", site="S", tags={"WhiteEntry": "10", "BlackEntry": "9"})
    assert recount(pgn).standings.names() == ["zoe", "ana"]


def test_a_halved_first_clock_means_berserk():
    assert winners_sheet(LATER_GAME + GAME) == "23"


@pytest.mark.parametrize(
    "data",
    [
        (GAME + LATER_GAME).encode("utf-16"),
        (GAME + LATER_GAME).encode("cp1252"),
        GAME.encode("utf-8-sig") + LATER_GAME.encode("utf-8-sig"),
        (GAME + LATER_GAME).replace("\n", "\r\n").encode(),
        (GAME + LATER_GAME).replace("\n", "\r").encode(),
        (GAME + LATER_GAME).replace("\n", "\n\n").encode(),
        (GAME + LATER_GAME).replace("\n", " ").encode(),
        (GAME + LATER_GAME)
        .replace("O-O", "0-0")
        .replace("1-0", "1–0")
        .replace("1...", "1…")
        .encode(),
        (GAME + LATER_GAME).replace("Nc6", "Nc6!? $1 (2... d6 {or} (2... f6)) ; so\n").encode(),
    ],
    ids=["utf-16", "cp1252", "boms", "crlf", "cr", "spaced", "one line", "typed", "annotated"],
)
def test_pgn_is_read_however_it_was_saved(data):
    assert winners_sheet(decode(data)) == "23"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Nf3", "Nf4", "the move 2. Nf4 is not legal"),
        ("Nc6", "Cc6", "the move 2... Cc6 is not legal"),
        ("Nc6", "@@", "cannot read '@@.*on line 24"),
        ("Nc6", "Nc6 (2... d6", "never closed"),
        ("h6 1-0", "h6 { oops 1-0", "cannot read '{ oops"),
        ("h6 1-0", "h6", "cut short"),
        ("h6 1-0", "h6 0-1", "says 1-0, but the moves end with 0-1"),
        ('"1-0"', '"2-0"', "result must be"),
        ('"1600"', '"strong"', "WhiteElo must be a whole number"),
        ('[Black "Ben"]', "", "Black tag"),
        ('[Black "Ben"]', '[Black "Zoé"]', "same player"),
        ('"180+0"]', '"180+0]', "cannot read"),
        ("19:05:00", "7pm", "must read like"),
        ('[UTCTime "19:05:00"]', "", "needs UTCDate and UTCTime"),
        ("[Event", '[Variant "Tiddlywinks"] [Event', "cannot set up the board"),
        ("[Event", '[Armageddon "black"] [Event', "is a win for white"),
        ("[Event", '[Counted "no"] [Event', 'Counted must be "0" or "1"'),
    ],
)
def test_unreadable_pgn_is_refused_naming_the_game_and_the_cause(old, new, cause):
    with pytest.raises(Refused, match=f"^game 2 .*line 14.*{cause}"):
        recount(GAME + LATER_GAME.replace(old, new))


@pytest.mark.parametrize(
    ("pgn", "sheet", "note"),
    [
        (GAME + GAME, "3", "repeats"),
        (GAME + LATER_GAME.replace("1-0", "*"), "3", "no result"),
        ((LATER_GAME + GAME).replace("UTCTime", "Other"), "32", "no start times"),
        (GAME.replace("1500", "?"), "3", "ratings are missing"),
        (GAME.replace("%clk", "%emt"), "2", "berserk points cannot be seen"),
        (GAME + LATER_GAME.replace("Friday", "Monday"), "23", "2 different events"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_assumed_or_left_out_is_said(pgn, sheet, note):
    (said,) = recount(pgn).notes
    assert note in said
    assert winners_sheet(pgn) == sheet
