import pytest
from playwright.sync_api import expect

from tests.browser.relay import Relay
from tests.browser.visitors import Sparring
from tests.support.servers import wait_until

LOSE_FIRST_MOVE = """
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (frame) {
    if (frame.includes('"move"')) WebSocket.prototype.send = send;
    else send.call(this, frame);
  };
  null
"""
#: Every pong asks for a longer wait, and `waits` has the time from each to the next ping.
ASK_FOR_A_LONGER_WAIT = """
  const [parse, send] = [JSON.parse, WebSocket.prototype.send];
  window.waits = [];
  JSON.parse = (text) => parse(text.replace('"againMs":1000', '"againMs":2000'));
  WebSocket.prototype.send = function (frame) {
    if (frame.includes('"echo"')) this.echoedAt = performance.now();
    if (frame.includes('"ping"') && this.echoedAt) waits.push(performance.now() - this.echoedAt);
    send.call(this, frame);
  };
"""


@pytest.fixture
def relay(server):
    with Relay(server) as running:
        yield running


@pytest.fixture
def game(visit, relay, club):
    player = visit(None, signed_in=True, site=relay.url)
    player.excuse("WebSocket connection")
    player.page.clock.install()
    player.page.goto("/")
    game = Sparring(player, club.person())
    game.play("e2e4 e7e5")
    player.has_moves("e4 e5")
    player.page.evaluate("window.neverReloaded = true")
    yield game
    assert player.page.evaluate("window.neverReloaded")


def test_silence_is_shown_within_three_seconds_and_then_board_and_clocks_heal(game, relay):
    player, warning = game.visitor, game.visitor.page.get_by_text("Connection lost")
    game.play("g1f3")
    expect(player.page.locator(".far .clock.running")).to_be_visible()
    relay.swallowing = {"up", "down"}
    game.play("b8c6")
    player.page.clock.run_for(3000)
    assert warning.is_visible()
    # The page now believes that the opponent has thought for a minute.
    player.page.clock.fast_forward(60_000)
    expect(player.page.locator(".far .clock")).to_contain_text("3:")

    relay.swallowing = set()
    player.has_position("e2e4 e7e5 g1f3 b8c6")
    expect(warning).to_be_hidden()
    game.socket.send("watch", game=game.id)
    minutes, seconds = divmod(game.socket.expect("game")["btime"] // 1000, 60)
    expect(player.page.locator(".far .clock")).to_have_text(f"{minutes}:{seconds:02}")
    expect(player.page.locator(".near .clock.running")).to_be_visible()
    game.play("f1b5")


@pytest.mark.parametrize("lost", ["up", "down"], ids=["the move", "its acknowledgement"])
def test_a_move_is_played_once_when_the_connection_loses(lost, game, relay):
    player = game.visitor
    relay.swallowing = {lost}
    player.drag("g1f3")
    player.page.clock.run_for(5000)
    player.sees("Connection lost")
    relay.swallowing = set()

    game.arrives("g1f3")
    game.play("b8c6 f1b5")
    player.has_moves("e4 e5 Nf3 Nc6 Bb5")
    assert [frame for frame in game.socket.settled() if frame["type"] == "move"] == []


def test_a_move_that_gets_no_answer_on_a_live_connection_is_sent_again(game):
    game.visitor.page.evaluate(LOSE_FIRST_MOVE)
    game.play("g1f3 b8c6")
    game.visitor.has_moves("e4 e5 Nf3 Nc6")


def test_the_page_waits_between_pings_as_long_as_the_server_asks(visit):
    page = visit(None).page
    page.add_init_script(ASK_FOR_A_LONGER_WAIT)
    page.goto("/")
    assert min(wait_until(lambda: page.evaluate("waits"), "a second ping")) > 1900
