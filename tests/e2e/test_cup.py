"""A cup of 31 bots, 6 of them prequalified, on real processes: draws, a crash, and its page."""

import asyncio
from collections import Counter
from itertools import pairwise
from types import SimpleNamespace

import chess
import pytest
from playwright.sync_api import expect

from app.client import Player, Strategy
from arena.tournament.ids import serial_of
from tests.browser.conftest import browser, visit  # noqa: F401
from tests.browser.visitors import PHONE
from tests.support.club import Club
from tests.support.servers import Server, wait_until
from tests.unit.arena.game.table import FOOLS_MATE

NAMES = [f"Bot{number:02}" for number in range(1, 32)]
PREQUALIFIED = NAMES[4::5]
REPETITION = "g1f3 g8f6 f3g1 f6g8 " * 2
GAMES_BEFORE_THE_CRASH = 12


class Scripted(Strategy):
    """By its number, a game is drawn, won by Black or resigned by Black. Some wait for a crash."""

    def __init__(self, crashed):
        self.crashed = crashed

    async def choose_move(self, game):
        serial, ply = serial_of(game.id), game.board.ply()
        if serial >= GAMES_BEFORE_THE_CRASH and ply == 2:
            await self.crashed.wait()
        moves = (REPETITION, FOOLS_MATE, "e2e4 e7e5 d2d4", FOOLS_MATE)[serial % 4].split()
        return chess.Move.from_uci(moves[ply]) if ply < len(moves) else None


async def play(server, organiser, cup):
    tokens, crashed = server.add_users(*NAMES, bot=True), asyncio.Event()
    players = [Player(server.url, token, cup.id, Scripted(crashed)) for token in tokens.values()]
    playing = asyncio.gather(*(player.run() for player in players))

    def organise():
        wait_until(lambda: organiser.get(cup.api)["nbPlayers"] == len(NAMES), "the entries")
        organiser.post(f"{cup.api}/start")
        wait_until(lambda: organiser.get(cup.api)["nbGames"] > GAMES_BEFORE_THE_CRASH, "games")
        cup.before_the_crash = organiser.get(f"{cup.api}/bracket")
        server.kill(redis=True)
        server.restart()

    await asyncio.to_thread(organise)
    crashed.set()
    return await asyncio.wait_for(playing, 120)


@pytest.fixture(scope="module")
def server():
    with Server() as server:
        yield server


@pytest.fixture(scope="module")
def cup(server):
    with Club(server) as club:
        organiser = club.person()
        made = organiser.post("/api/tournament", system="knockout", prequalified=PREQUALIFIED)
        cup = SimpleNamespace(id=made["id"], api=f"/api/tournament/{made['id']}")
        cup.winners_heard = asyncio.run(play(server, organiser, cup))
        cup.page, cup.bracket = organiser.get(cup.api), organiser.get(f"{cup.api}/bracket")
        cup.matches = [match for round in cup.bracket["rounds"] for match in round["matches"]]
        cup.pgn = organiser.http.get(f"{cup.api}/games").text
    return cup


def names(match):
    return [side.get("name") for side in match["sides"]]


def test_bots_play_it_to_one_winner_through_draws_and_a_crash(cup):
    bracket, winner = cup.bracket, cup.page["winner"]["name"]
    assert set(cup.winners_heard) == {winner} == {cup.matches[-1]["winner"]}
    assert (bracket["size"], bracket["byes"], bracket["prequalifiedEnterRound"]) == (64, 15, 3)
    assert [len(round["matches"]) for round in bracket["rounds"]] == [5, 10, 8, 4, 2, 1]
    losers = [name for match in cup.matches for name in names(match) if name != match["winner"]]
    assert sorted([*losers, winner]) == NAMES
    entering = [len({*names(match)} & {*PREQUALIFIED}) for match in bracket["rounds"][2]["matches"]]
    assert Counter(entering) == {1: 6, 0: 2}

    games = [game for match in cup.matches for game in match["games"]]
    assert {game["result"] for game in games} == {"1-0", "0-1", "1/2-1/2"}
    assert len(games) == cup.page["nbGames"] == cup.pgn.count("[Event ")
    for match in cup.matches:
        for game, replay in pairwise(match["games"]):
            assert (game["result"], game["white"]) == ("1/2-1/2", replay["black"])


def test_the_crash_changed_no_lot_and_lost_no_game(cup):
    before = [match for round in cup.before_the_crash["rounds"] for match in round["matches"]]
    assert "playing" in [game["status"] for match in before for game in match.get("games", ())]
    for old, new in zip(before, cup.matches, strict=True):
        assert all(was in (None, now) for was, now in zip(names(old), names(new), strict=True))
        for was, now in zip(old.get("games", ()), new["games"], strict=False):
            assert was["white"] == now["white"]
            assert was.get("gameId") in (None, now["gameId"])


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desk", "phone"])
def test_a_browser_shows_the_whole_bracket_from_left_to_right(cup, visit, screen):  # noqa: F811
    visitor = visit(f"/tournament/{cup.id}", **screen)
    cards = visitor.page.locator("[data-match]")
    expect(cards).to_have_count(30)
    shown = cards.evaluate_all(
        """cards => Object.fromEntries(cards.map(card => [card.dataset.match, {
          names: [...card.querySelectorAll('.who')].map(who => who.innerText),
          winner: card.querySelector('.won .who').innerText,
          isCut: [...card.querySelectorAll('.who')].some(who => who.scrollWidth > who.clientWidth),
          ...card.getBoundingClientRect().toJSON(),
        }]))"""
    )
    for match in cup.matches:
        card = shown[match["id"]]
        assert (card["names"], card["winner"]) == (names(match), match["winner"])
        assert not card["isCut"]
        for side in match["sides"]:
            assert "source" not in side or shown[side["source"]]["right"] < card["left"]
    for upper, lower in pairwise(sorted(shown.values(), key=lambda card: (card["x"], card["y"]))):
        assert upper["x"] < lower["x"] or upper["bottom"] < lower["top"]
    visitor.check_page()


def test_the_keyboard_reaches_the_final_and_the_bracket_prints_on_one_page(cup, visit):  # noqa: F811
    visitor = visit(f"/tournament/{cup.id}")
    page = visitor.page
    visitor.tab_to(page.locator("[data-match='1.1']"))
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    final = page.locator("[data-match='6.1']")
    expect(final).to_be_focused()
    one, other, winner = *names(cup.matches[-1]), cup.page["winner"]["name"]
    expect(final).to_have_accessible_name(f"Match 6.1, {one} against {other}, {winner} wins")
    assert page.pdf(prefer_css_page_size=True).count(b"/Type /Page\n") == 1
    page.keyboard.press("Enter")
    expect(visitor.link("Review")).to_have_count(len(cup.matches[-1]["games"]))
