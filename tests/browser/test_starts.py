"""Choosing a start, and playing from it."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import PHONE

STAYS = "r5kr/pppppppp/8/8/8/8/PPPPPPPP/R5KR w KQkq - 0 1"
SWAPS = "r4kr1/pppppppp/8/8/8/8/PPPPPPPP/R4KR1 w KQkq - 0 1"
GAMBIT = "rnbqkbnr/pppp1ppp/8/4p3/4PP2/8/PPPP2PP/RNBQKBNR b KQkq - 0 2"


@pytest.mark.parametrize("by", ["drag", "tap", "type"])
def test_castling_in_chess960_where_the_king_stays_swaps_or_travels(visit, club, by):
    player, opponent = visit(signed_in=True, **PHONE if by == "tap" else {}), club.person()
    socket = opponent.socket()
    for fen, uci, san in ((STAYS, "g1h1", "O-O"), (SWAPS, "f1g1", "O-O"), (STAYS, "g1a1", "O-O-O")):
        terms = {"clock.limit": 300, "color": "white", "variant": "chess960", "fen": fen}
        id = player.post(f"/api/challenge/{opponent.name}", **terms)["id"]
        opponent.post(f"/api/challenge/{id}/accept")
        player.page.wait_for_url(f"**/game/{id}")
        player.has_position("", fen)
        if by == "type":
            player.field("Type a move").focus()
        getattr(player, by)(san if by == "type" else uci)
        assert socket.expect("move", game=id)["uci"] == uci
        player.has_moves(san)
        player.has_position(uci, fen)
        socket.send("resign", game=id)
        player.page.locator(".result").wait_for()


def test_a_theme_night_from_the_form_to_the_board_in_french_on_a_phone(visit, club):
    organiser = visit("/tournament/new", signed_in=True, locale="fr", **PHONE)
    page = organiser.page
    organiser.excuse("400")
    organiser.field("Position de départ").select_option("book")
    organiser.field("Ouvertures").fill("1. e4\n1. f3 e5 2. g4 Qh4#")
    organiser.sees("est mat (ligne 2)")
    book = {"name": "book.pgn", "mimeType": "text/plain", "buffer": "1. e4\n1. d4".encode("utf-16")}
    organiser.field("Ou prenez-les dans un fichier").set_input_files(book)
    organiser.sees("2 ouvertures")
    organiser.field("Position de départ").select_option("position")
    organiser.field("Chercher une ouverture").fill("king's gambit")
    organiser.button("C30 King's Gambit").click()
    organiser.sees("Trait aux Noirs")
    expect(page.locator("[name=rated]")).to_have_count(0)
    organiser.check_page()
    page.locator("main form [type=submit]").click()
    expect(page.locator(".start-terms")).to_contain_text("C30 King's Gambit")
    organiser.check_page()
    id = page.url.rpartition("/")[2]

    sockets = [club.person().socket(), club.person().socket()]
    for socket in sockets:
        socket.send("join", tournament=id)
    organiser.post(f"/api/tournament/{id}/start")
    seats = {(start := socket.expect("gameStart"))["color"]: socket for socket in sockets}
    organiser.open(f"/game/{start['game']}")
    for ply, (color, uci) in enumerate((("black", "e5f4"), ("white", "g1f3")), 1):
        seats[color].send("move", game=start["game"], uci=uci)
        seats["white"].expect("move", ply=ply)
    organiser.has_position("e5f4 g1f3", GAMBIT)
    expect(page.locator(".moves [data-number='2']")).to_have_text("…exf4")
    expect(page.locator(".far .clock.running")).to_be_visible()
    organiser.post(f"/api/tournament/{id}/terminate")


def test_a_challenge_at_odds_says_who_has_which_clock(visit):
    one, other = visit(signed_in=True), visit(signed_in=True)
    one.open(f"/@/{other.name}")
    one.button("Challenge").click()
    one.field("Starting position").select_option("position")
    one.field("Position (FEN)").fill(GAMBIT)
    one.page.get_by_text("Give or take time odds").click()
    one.field("Opponent’s minutes").fill("10")
    one.button("Send the challenge").click()
    other.sees("10+3 for you against 5+3, From a position")
    other.sees("Black to move")
    other.button("Accept").click()
    other.wait_for_board()
    expect(other.page.locator(".game .clock")).to_have_text(["5:00", "10:00"])
