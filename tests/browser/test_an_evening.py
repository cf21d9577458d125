"""A member's evening: a quick game, chat, a rematch, its analysis, and an arena that starts."""

import json
import os
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.visitors import PHONE, Sparring, new_name
from tests.support.channel import mock_channel
from tests.support.servers import flambeau

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
#: The tab is in the background, and the system's notifications are only noted.
AWAY = """document.hasFocus = () => false; window.notified = [];
window.Notification = class {
  static permission = "granted";
  constructor(title, {body}) { notified.push(body); }
};"""


def look(name, *visitors):
    """`SCREENSHOTS=folder` keeps a picture of each page that is checked."""
    for visitor in visitors:
        visitor.check_page()
        if folder := os.environ.get("SCREENSHOTS"):
            width = visitor.page.viewport_size["width"]
            visitor.page.screenshot(path=f"{folder}/{name}-{width}.png")


def is_on_screen(visitor, *selectors):
    assert visitor.page.evaluate("scrollY") == 0
    for selector in selectors:
        expect(visitor.page.locator(selector).first).to_be_in_viewport(ratio=0.99)


def play(white, black, ucis, ply=0):
    for number, uci in enumerate(ucis.split(), ply):
        mover = black if number % 2 else white
        expect(mover.page.locator(".moves button")).to_have_count(number)
        (mover.tap if mover.page.viewport_size["width"] == 360 else mover.drag)(uci)
    for player in (white, black):
        expect(player.page.locator(".moves button")).to_have_count(number + 1)


def seated(one, other):
    (game, has_white), _ = one.wait_for_board(), other.wait_for_board()
    return game, *((one, other) if has_white else (other, one))


def test_from_the_home_page_to_a_game_its_analysis_and_an_arena(visit, club):
    laptop, phone = visit(None, signed_in=True, **LAPTOP), visit(locale="fr", **SMALL_PHONE)
    laptop.page.add_init_script(AWAY)
    laptop.open("/")
    laptop.button("15+10 Rapid").click()
    laptop.sees("Looking for an opponent")
    phone.sees("1 joueur attend")
    look("home", laptop, phone)
    phone.button("15+10 Rapide").tap()
    phone.page.get_by_role("button", name=re.compile("invité")).tap()
    first, white, black = seated(laptop, phone)

    play(white, black, "e2e4 e7e5")
    laptop.field("Say a word to your opponent").fill("Good luck")
    laptop.button("Send").click()
    phone.sees("Good luck")
    laptop.button("Draw").click()
    laptop.button("Offer the draw").click()
    phone.button("Refuser").tap()
    laptop.sees("declines the draw")
    laptop.button("Ask for a takeback").click()
    phone.sees("demande à reprendre son coup")
    look("game", laptop, phone)
    phone.button("Accepter").tap()
    kept = 0 if laptop is white else 1
    phone.page.evaluate("scrollTo(0, 0)")
    play(
        white,
        black,
        " ".join(["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "h5f7"][kept:]),
        kept,
    )

    laptop.button("Rematch").click()
    phone.button("Accepter la revanche").wait_for()
    look("rematch", laptop, phone)
    phone.button("Accepter la revanche").tap()
    second, swapped, _ = seated(laptop, phone)
    assert second != first and swapped is black
    laptop.link("Tournaments").click()
    laptop.page.evaluate(
        "to => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')); }",
        f"/game/{first}/analysis",
    )
    laptop.sees("Finish your game first")
    assert not laptop.page.workers
    phone.button("Annuler la partie").tap()

    organiser = club.person()
    arena = organiser.create(
        name="Evening arena", waitMinutes=60, description="See https://example.org/rules."
    )
    for player in (laptop, phone):
        player.post(f"/api/tournament/{arena}/join")
    phone.open(f"/game/{first}")
    phone.link("Analyser").tap()
    laptop.hears("The analysis is ready")
    laptop.page.get_by_role(
        "button", name=re.compile(r"3… Nf6\?\? Blunder\. \w+ was better")
    ).click()
    expect(laptop.page.locator(".judged b")).to_have_text([re.compile(r"\d+% accuracy")] * 2)
    laptop.drag("g7g6")
    laptop.button("Back to the game’s moves").wait_for()
    expect(laptop.page.locator(".opinion")).to_contain_text("4. Q")
    phone.sees("1 gaffe")
    phone.hears("L’analyse est prête")
    look("analysis", laptop, phone)

    phone.page.evaluate("scrollTo(0, 0)")
    board = phone.page.locator(".game .board").bounding_box()
    organiser.post(f"/api/tournament/{arena}/start")
    phone.sees("Evening arena a commencé")
    expect(laptop.page).to_have_title(re.compile("● Evening arena has started"))
    laptop.page.wait_for_function("() => notified.includes('Evening arena has started.')")
    assert phone.page.locator(".game .board").bounding_box() == board
    look("called", laptop, phone)
    phone.link("Jouer").tap()
    phone.sees("Vous êtes numéro")
    is_on_screen(phone, ".countdown", ".waiting", ".entry .soft", ".top-games .board")
    laptop.link("Play now").click()
    _, white, black = seated(laptop, phone)
    play(white, black, "f2f3 e7e5 g2g4 d8h4")
    is_on_screen(phone, ".result a.primary", ".far .clock", ".near .clock")
    look("result", phone)

    # Two others play, so that there is a game to watch while each waits in turn.
    sockets = [club.person().socket() for _ in range(2)]
    for socket in sockets:
        socket.send("join", tournament=arena)
    sockets[0].expect("gameStart")
    for player in (laptop, phone):
        player.page.locator(".result a.primary").click()
        player.page.locator(".top-games .clock").first.wait_for()
        is_on_screen(player, ".countdown", ".waiting", ".entry .soft", ".top-games .mini")
        look("waiting", player)
        player.button("Pause").click()
    is_on_screen(laptop, ".chat input")
    expect(laptop.link("https://example.org/rules")).to_have_attribute(
        "rel", re.compile("nofollow")
    )

    organiser.post(f"/api/tournament/{arena}/announcements", text="Thank you all")
    phone.sees("Evening arena\u00a0: Thank you all")
    phone.button("Écarter").tap()
    expect(phone.page.locator(".banner")).to_have_count(0)
    organiser.post(f"/api/tournament/{arena}/terminate", counts=True)
    expect(black.page.locator(".recap")).to_contain_text(re.compile(r"1 (win|victoire)\D"))
    expect(black.page.locator(".recap a")).to_have_count(1)
    look("recap", laptop, phone)


def test_a_link_challenges_whoever_opens_it(visit):
    maker = visit(signed_in=True, **LAPTOP)
    maker.button("Challenge by link").click()
    maker.button("Make the link").click()
    friend = visit(urlsplit(maker.field("Send this link").input_value()).path, **SMALL_PHONE)
    friend.sees(f"{maker.name} challenges you")
    look("link", maker, friend)
    friend.button("Accept").tap()
    friend.page.get_by_role("button", name=re.compile("guest")).tap()
    seated(maker, friend)


def test_preferences_hold_at_the_board_and_the_site_can_be_installed(visit, club):
    player = visit(signed_in=True, **LAPTOP)
    game = Sparring(player, club.person())
    game.play("h2h4 g7g5")
    player.page.locator(".game").get_by_role("button", name="Preferences").click()
    player.field("Board").select_option("green")
    for pieces in ("letters", "tokens", "flat"):
        player.field("Pieces").select_option(pieces)
        look(f"preferences-{pieces}", player)
    player.field("A premove promotes to").select_option("knight")
    player.page.keyboard.press("Escape")
    game.play("h4g5 g8f6 g5g6 a7a6 g6g7")
    player.drag("g7h8")
    game.play("a6a5")
    game.arrives("g7h8n")

    player.page.locator(".game").get_by_role("button", name="Preferences").click()
    player.field("Confirm each move").check()
    player.field("Chat at the board").uncheck()
    player.page.reload()
    player.button("Turn the chat on").wait_for()
    expect(player.page.locator("html")).to_have_attribute("data-board", "green")
    game.play("a5a4")
    expect(player.page.locator(".moves button")).to_have_count(10)
    player.drag("a2a3")
    player.button("Choose another").click()
    player.drag("b2b3")
    player.button("Play b3").click()
    game.arrives("b2b3")

    tools = player.context.new_cdp_session(player.page)
    faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    assert not tools.send("Page.getAppManifest")["errors"]


def test_an_admin_sets_the_webhook_announces_and_plays_a_house_bot(visit, club, server):
    made = flambeau("user", "add", new_name(), "--admin", "--data-dir", server.data_dir, "--json")
    admin = visit(json.loads(made.stdout)["signInPath"], **SMALL_PHONE)
    admin.open("/admin/webhook")
    with mock_channel() as channel:
        channel.may_answer.set()
        try:
            admin.field("The webhook’s address").fill(f"http://127.0.0.1:{channel.server_port}/a")
            admin.button("Save").tap()
            admin.button("Send a test").tap()
            admin.sees("The channel took the message")
            assert "will post here" in channel.posts.get(timeout=30)["text"]
            look("webhook", admin)
            admin.button("Remove the webhook").tap()
            expect(admin.button("Send a test")).to_be_hidden()
        finally:
            club.admin().post("/api/site/webhook", url="")

    arena, away = (
        club.person().create(waitMinutes=4, name="Soon"),
        visit(None, signed_in=True, **LAPTOP),
    )
    away.post(f"/api/tournament/{arena}/join")
    admin.open(f"/tournament/{arena}")
    admin.field("A word to every entrant").fill("Bring cake")
    admin.button("Announce").tap()
    admin.button("Remove").wait_for()
    away.open("/")
    away.sees("Soon starts at")
    away.sees("Soon: Bring cake")
    look("notices", away)
    away.button("10+0 Rapid").click()
    away.button("Play a house bot").click()
    away.wait_for_board()
    away.sees("Bot-0")
    away.button("Abort").click()
