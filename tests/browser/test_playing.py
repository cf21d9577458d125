import re
from functools import partial

from playwright.sync_api import expect

from tests.browser.visitors import PASSWORD, PHONE, Sparring, new_name
from tests.support.servers import Server, wait_until

FOOLS_MATE = "f2f3 e7e5 g2g4 d8h4"
COUNT_TONES = """
  window.tones = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (when) { window.tones++; start.call(this, when); };
  window.AudioContext = class extends AudioContext {
    constructor() { super(); window.audio = this; }
  };
"""


def test_two_people_sign_up_join_and_play_to_mate_while_a_third_watches(visit, club):
    path = f"/tournament/{club.person().create()}"
    spectator, players = visit(path), [visit(None), visit(None, color_scheme="dark")]
    for player in players:
        player.name = new_name()
        player.page.add_init_script(COUNT_TONES)
        player.page.goto(path)
        player.button("Join").click()
        player.field("Username").fill(player.name)
        player.field("Password").fill(PASSWORD)
        wait_until(partial(player.page.evaluate, "audio.state === 'running'"), "sound to be on")
        player.button("Create my account").click()
        spectator.sees(player.name)
    white, black = sorted(players, key=lambda player: not player.wait_for_board()[1])
    assert white.page.evaluate("tones") > 0
    white.sees("s to play your first move")
    expect(spectator.page.locator(".standings .score")).to_have_text(["0", "0"])

    for ply, uci in enumerate(FOOLS_MATE.split()):
        mover = (white, black)[ply % 2]
        expect(mover.page.locator(".moves button")).to_have_count(ply)
        mover.drag(uci)

    black.sees("You won")
    black.sees("+2 points win")
    white.sees("Checkmate")
    white.has_position(FOOLS_MATE)
    expect(white.page.locator("square.check")).to_have_count(1)
    expect(white.page.locator("square.last-move")).to_have_count(2)
    leader = spectator.page.locator(".standings tbody tr").first
    expect(leader).to_contain_text(black.name)
    expect(leader.locator(".score")).to_have_text("2")
    for visitor in (spectator, players[1]):
        visitor.check_page()

    black.link("Back to the tournament").click()
    black.sees("Waiting for another player")
    black.button("Pause").click()
    black.sees("You are paused")
    expect(black.button("Resume")).to_be_enabled()


def test_a_newcomer_plays_a_house_bot_two_clicks_from_the_demos_link(visit):
    with Server(command="demo") as demo:
        link = wait_until(lambda: re.search(r"Watch or join: (\S+)", demo.output), "the link")[1]
        newcomer = visit(link, site=demo.url)
        newcomer.button("Join").click()
        newcomer.button("Play as a guest").click()
        newcomer.wait_for_board()
        expect(newcomer.page.locator(".far .title")).to_have_text("BOT")
        newcomer.page.close()


def test_a_member_who_joins_before_their_account_has_loaded_is_not_asked_for_a_name(visit, club):
    member, held = visit(None, signed_in=True), []
    member.page.route("**/api/account", lambda route: held.append(route))
    member.page.goto(f"/tournament/{club.person().create(waitMinutes=5)}")
    member.button("Join").click()
    wait_until(lambda: member.page.title() and held, "the request for the account")[0].continue_()
    member.sees("You are in")
    expect(member.page.get_by_role("dialog")).to_be_hidden()


def test_a_phone_taps_moves_premoves_castles_and_chooses_a_promotion(visit, club):
    phone = visit(signed_in=True, **PHONE)
    game = Sparring(phone, club.person())
    game.play("e2e4", by=phone.tap)
    phone.tap("e4d5")
    expect(phone.page.locator("square.current-premove")).to_have_count(2)
    game.play("d7d5")
    game.arrives("e4d5")
    game.play("c7c6 d5c6 g8f6 c6b7 e7e6", by=phone.tap)

    phone.has_moves("e4 d5 exd5 c6 dxc6 Nf6 cxb7 e6")
    phone.tap("b7a8")
    phone.button("Cancel").tap()
    phone.has_position("e2e4 d7d5 e4d5 c7c6 d5c6 g8f6 c6b7 e7e6")
    phone.tap("b7a8")
    phone.button("knight").tap()
    game.arrives("b7a8n")
    game.play("f8e7 g1f3 e8g8 f1e2 a7a6", by=phone.tap)
    game.play("e1g1", by=lambda _: phone.tap("e1h1"))
    phone.check_page()

    phone.button("Resign").tap()
    phone.button("Yes, resign").tap()
    phone.sees("You lost")
    phone.page.reload()
    phone.sees("You lost")
    phone.page.get_by_role("button", name="exd5").tap()
    phone.has_position("e2e4 d7d5 e4d5")


def test_the_keyboard_alone_joins_plays_and_reads_the_standings_and_all_is_announced(visit, club):
    tournament, opponent = club.person().create(), club.person()
    player = visit(f"/tournament/{tournament}")
    player.tab_to(player.button("Join"))
    player.type("")
    expect(player.field("Username")).to_be_focused()
    player.page.keyboard.type(new_name())
    player.page.keyboard.press("Tab")
    player.type(PASSWORD)
    game = Sparring(player, opponent, tournament)
    player.hears(f"against {opponent.name}")
    expect(player.field("Type a move")).to_be_focused()

    player.type("?")
    player.sees("then Enter")
    sans = {"e2e4": "e4", "e7e5": "e7e5", "g1f3": "Nf3", "b8c6": "nc6"}
    game.play(" ".join(sans), by=lambda uci: player.type(sans[uci]))
    player.hears("White: knight f3")
    player.hears("Black: knight c6")
    player.type(".")
    player.hears("knight b1, knight f3")
    game.socket.send("resign", game=game.id)
    player.hears("You won. Resignation")

    expect(player.link("Back to the tournament")).to_be_focused()
    player.type("")
    player.tab_to(player.page.get_by_role("button", name=opponent.name))
    player.type("")
    expect(player.page.get_by_role("dialog")).to_contain_text("loss")


def test_the_draw_button_warns_of_a_draw_that_scores_nothing_and_the_cell_says_why(visit, club):
    tournament, opponent = club.person().create(), club.person()
    player = visit(f"/tournament/{tournament}", signed_in=True)
    player.button("Join").click()
    twenty_plies = " ".join(f"{f}2{f}3 {f}7{f}6" for f in "abcdefgh") + " a3a4 a6a5 h3h4 h6h5"
    for warning in ("1 point: draw", "0 points: second draw in a row"):
        game = Sparring(player, opponent, tournament)
        player.field("Type a move").focus()
        game.play(twenty_plies, by=player.type)
        player.button("Draw").click()
        player.sees(f"A draw now scores {warning}")
        player.button("Offer the draw").click()
        game.socket.expect("drawOffer", game=game.id)
        game.socket.send("draw", game=game.id)
        player.sees("By agreement")
        player.link("Back to the tournament").click()
    cell = player.page.locator(".mine .cells span").first
    expect(cell).to_have_text("0")
    expect(cell).to_have_attribute("title", "second draw in a row")


def test_berserk_halves_the_clock_and_a_player_who_left_the_lobby_is_not_paired(visit, club):
    tournament = club.person().create(clockTime=1)
    away = visit(f"/tournament/{tournament}", signed_in=True)
    away.button("Join").click()
    away.sees("Waiting for another player")
    away.link("Rules").click()
    away.sees("How it is played")
    opponent = club.person()
    waiting = opponent.socket()
    waiting.send("join", tournament=tournament)
    waiting.expect("waiting", reason="alone")

    away.page.go_back()
    Sparring(away, opponent, tournament)
    away.button("Berserk").click()
    expect(away.page.locator(".near .clock")).to_have_text("0:30.0")


def test_a_french_browser_plays_armageddon_in_french_and_can_switch(visit, club):
    tournament = club.person().create(armageddon=True, clockTime=5)
    player = visit(f"/tournament/{tournament}", signed_in=True, locale="fr-CA", **PHONE)
    player.button("Rejoindre").tap()
    game = Sparring(player, club.person(), tournament)
    player.sees("Toute nulle est une victoire des Noirs")
    player.field("Saisir un coup").focus()
    sans = {"g1f3": "Cf3", "g8f6": "Cf6"}
    game.play(" ".join(sans), by=lambda uci: player.type(sans[uci]))
    player.has_moves("Cf3 Cf6")
    player.check_page()

    game.socket.send("draw", game=game.id)
    player.button("Accepter").tap()
    player.sees("Vous avez perdu" if game.is_white else "Vous avez gagné")
    player.button("English").tap()
    player.sees("A draw is a win for Black")
    player.page.reload()
    player.sees("A draw is a win for Black")
    expect(player.page.locator("html")).to_have_attribute("lang", "en")


def test_a_challenge_from_a_profile_starts_a_game_once_it_is_accepted(visit):
    challenged = visit(signed_in=True)
    challenger = visit(f"/@/{challenged.name}", signed_in=True)
    challenger.button("Challenge").click()
    challenger.field("Your colour").select_option("Black")
    challenger.button("Send the challenge").click()
    challenged.sees(f"{challenger.name} challenges you: 5+3, casual")
    challenged.button("Accept").click()
    game, _ = challenger.wait_for_board()
    assert challenged.wait_for_board() == (game, True)
