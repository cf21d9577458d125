from playwright.sync_api import expect

from tests.browser.visitors import PHONE, new_name

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


def test_a_page_left_open_follows_the_top_game_and_ends_on_the_podium(visit, club):
    pair = club.game()
    path = f"/tournament/{pair.tournament}"
    hall, projector = visit(path, **PHONE), visit(f"{path}/projector", color_scheme="dark")
    boards = [visitor.page.locator(".mini").first for visitor in (hall, projector)]
    for board in boards:
        expect(board).to_have_attribute("href", f"/game/{pair.id}")
    for score in ("2", "4"):
        pair.black.send("resign", game=pair.id)
        for socket in (pair.white, pair.black):
            socket.expect("score", game=pair.id)
            socket.send("ready", tournament=pair.tournament)
        pair.id = pair.white.expect("gameStart")["game"]
        expect(hall.page.locator(".score b").first).to_have_text(score)
    for board in boards:
        expect(board).to_have_attribute("href", f"/game/{pair.id}")
    expect(hall.page.get_by_role("img", name="On a streak")).to_be_visible()
    expect(hall.page.locator(".chart path")).to_have_count(2)
    hall.check_page()
    projector.check_page()

    pair.organiser.post(f"/api/tournament/{pair.tournament}/terminate")
    for visitor in (hall, projector):
        first = visitor.page.locator(".podium li").first
        expect(first).to_contain_text(f"{pair.white_person.name}4 points")
    hall.hears(f"{pair.white_person.name} wins")


def test_a_spectator_watches_a_game_live_and_goes_back_through_it(visit, club):
    pair = club.game()
    pair.play("e2e4 e7e5")
    spectator = visit(f"/game/{pair.id}")
    spectator.has_moves("e4 e5")
    pair.play("g1f3")
    spectator.has_position("e2e4 e7e5 g1f3")
    spectator.page.keyboard.press("ArrowLeft")
    spectator.has_position("e2e4 e7e5")
    pair.black.send("resign", game=pair.id)
    spectator.sees("White wins")

    spectator.page.get_by_role("link", name=pair.white_person.name).click()
    spectator.sees("Ratings")
    expect(spectator.page.locator(f"a[href='/game/{pair.id}']:has(.side)")).to_contain_text("1–0")
    spectator.check_page()


def test_standings_have_pages_and_a_search_and_count_down_by_the_servers_clock(visit, club):
    tournament, players = club.person().create(waitMinutes=30), [club.person() for _ in range(12)]
    for player in players:
        player.post(f"/api/tournament/{tournament}/join")
    spectator = visit(None)
    spectator.page.clock.install(time="2001-01-01")
    spectator.page.goto(f"/tournament/{tournament}")
    expect(spectator.page.locator(".countdown")).to_contain_text("Starts in 29:")
    rows = spectator.page.locator(".standings .who .name")
    expect(rows).to_have_count(10)
    spectator.button("Next page").click()
    expect(rows).to_have_text([player.name for player in players[10:]])
    spectator.field("Find a player").fill(players[3].name[:8].lower())
    expect(rows).to_have_text([players[3].name])


def test_what_users_write_stays_text_and_fits_a_phone(visit, club):
    organiser = club.person()
    name = MARKUP + new_name() + "W" * 30
    tournament = organiser.create(name=name, description=MARKUP * 9, waitMinutes=5)
    organiser.post(f"/api/tournament/{tournament}/chat", text=MARKUP + "W" * 200)
    reader = visit("/", color_scheme="dark", **PHONE)
    reader.sees(name)
    reader.check_page()
    reader.page.get_by_text(name).tap()
    expect(reader.page.get_by_role("heading", level=1)).to_have_text(name)
    expect(reader.page.get_by_role("log")).to_contain_text(MARKUP)
    assert reader.page.locator("img[src=x], b:text-is('bold')").count() == 0
    reader.check_page()


def test_a_bots_link_to_its_game_shows_the_board_from_its_side(visit, club):
    page = visit(f"/{club.game().id}/black").page
    expect(page.locator(".game .orientation-black")).to_be_visible()
