import pytest
from playwright.sync_api import expect

from tests.browser.relay import Relay
from tests.browser.visitors import Sparring

TWENTY_PLIES = " ".join(f"{f}2{f}3 {f}7{f}6" for f in "abcdefgh") + " a3a4 a6a5 h3h4 h6h5"
LOSE_MOVES = """
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (frame) {
    if (!frame.includes('"move"')) send.call(this, frame);
  };
  null
"""


def opened(player, club):
    game = Sparring(player, club.person())
    game.play("e2e4 e7e5")
    player.has_moves("e4 e5")
    return game


@pytest.mark.parametrize(
    ("locale", "warning"), [("en", "Nf3 is not sent yet"), ("fr", "Cf3 n’est pas encore envoyé")]
)
def test_a_move_made_offline_is_shown_as_unsent_with_the_clock_running(
    locale, warning, visit, club, server
):
    with Relay(server) as relay:
        player = visit(None, signed_in=True, site=relay.url, locale=locale)
        player.excuse("WebSocket connection")
        player.page.clock.install()
        player.page.goto("/")
        game = opened(player, club)
        relay.swallowing = {"up", "down"}
        player.drag("g1f3")
        player.sees(warning)
        player.page.clock.fast_forward(70_000)
        expect(player.page.locator(".near .clock.running")).to_contain_text("3:")
        player.check_page()

        relay.swallowing = set()
        game.arrives("g1f3")
        expect(player.page.locator(".far .clock.running")).to_be_visible()
        expect(player.page.get_by_text(warning)).to_be_hidden()


def test_an_unsent_move_is_played_after_a_reload_or_is_said_to_be_lost(visit, club):
    player = visit(signed_in=True)
    game = opened(player, club)
    player.page.evaluate(LOSE_MOVES)
    player.drag("g1f3")
    player.sees("is not sent yet")
    player.page.reload()
    game.arrives("g1f3")

    game.play("b8c6")
    player.has_moves("e4 e5 Nf3 Nc6")
    player.page.evaluate(LOSE_MOVES)
    player.drag("f1b5")
    player.sees("is not sent yet")
    game.socket.send("resign", game=game.id)
    player.sees("was not played")
    player.has_position("e2e4 e7e5 g1f3 b8c6")


def test_neither_a_double_click_nor_a_held_key_confirms_a_draw(visit, club):
    player = visit(signed_in=True)
    game = opened(player, club)
    player.button("Draw").dblclick(delay=60)
    player.button("Play on").click()
    player.button("Draw").focus()
    player.page.keyboard.down("Enter")
    expect(player.button("Offer the draw")).to_be_focused()
    player.page.keyboard.down("Enter")
    player.page.keyboard.up("Enter")
    game.play("g1f3")
    assert "drawOffer" not in [frame["type"] for frame in game.socket.settled()]
    player.button("Offer the draw").click()
    game.socket.expect("drawOffer")


@pytest.mark.parametrize(
    ("locale", "said"),
    [
        ("en", "By agreement. A draw is a win for Black"),
        ("fr", "accord. La nulle est une victoire"),
    ],
)
def test_a_screen_reader_hears_why_a_drawn_armageddon_has_a_winner(locale, said, visit, club):
    tournament = club.person().create(armageddon=True, clockTime=5)
    player = visit(f"/tournament/{tournament}", signed_in=True, locale=locale)
    player.page.locator(".entry button").click()
    game = Sparring(player, club.person(), tournament)
    game.play("g1f3 g8f6")
    game.socket.send("draw", game=game.id)
    player.page.locator(".note .actions button").first.click()
    player.hears(said)


@pytest.mark.parametrize("size", [(1280, 720), (1024, 600)], ids=str)
def test_the_result_leaves_the_last_moves_in_view(size, visit, club):
    tournament = club.person().create()
    viewport = {"width": size[0], "height": size[1]}
    player = visit(f"/tournament/{tournament}", signed_in=True, viewport=viewport)
    player.button("Join").click()
    game = Sparring(player, club.person(), tournament)
    player.field("Type a move").focus()
    game.play(TWENTY_PLIES, by=player.type)
    game.socket.send("resign", game=game.id)
    player.sees("+2 points")
    player.sees("Rating +")
    for shown in (
        player.page.locator(".moves button").last,
        player.page.locator(".result .actions"),
    ):
        expect(shown).to_be_in_viewport(ratio=0.99)


def test_the_time_left_goes_from_the_board_when_the_arena_is_ended(visit, club):
    organiser = club.person()
    tournament = organiser.create(minutes=59)
    player = visit(f"/tournament/{tournament}", signed_in=True)
    player.button("Join").click()
    Sparring(player, club.person(), tournament).play("e2e4 e7e5")
    expect(player.page.locator(".facts")).to_contain_text(" left")
    organiser.post(f"/api/tournament/{tournament}/terminate")
    expect(player.page.locator(".facts")).not_to_contain_text(" left")


def test_a_no_show_is_told_that_they_are_withdrawn_and_not_that_a_game_will_open(visit, club):
    organiser, rival = club.person(), club.person()
    terms = {"system": "swiss", "nbRounds": 3, "roundInterval": "manual", "firstMoveSeconds": 3}
    tournament = organiser.create(**terms, waitMinutes=5)
    player = visit(f"/tournament/{tournament}", signed_in=True)
    player.button("Join").click()
    player.sees("You are in")
    socket = rival.socket()
    rival.post(f"/api/tournament/{tournament}/join")
    organiser.post(f"/api/tournament/{tournament}/start")
    if (start := socket.expect("gameStart"))["color"] == "white":
        socket.send("move", game=start["game"], uci="e2e4", ply=1)
    player.sees("You are withdrawn, so no other game will open")
    expect(player.page.get_by_text("it opens by itself")).to_have_count(0)
