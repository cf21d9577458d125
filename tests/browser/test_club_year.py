import re

from playwright.sync_api import expect

from tests.browser.visitors import PHONE
from tests.http.test_imports import report
from tests.support.club import Club

ROSTER = "name,club\nZoé Aubry,2010\nNoé Brun,1950\nChloé Côté,1880\nNina Neuve,\n"
NINA, ZOE, NOE, CHLOE = "Nina Neuve", "Zoé Aubry", "Noé Brun", "Chloé Côté"


def admin_of(server, visit):
    return visit(re.search(r"open this link once: (\S+)", server.output)[1], site=server.url)


def boards(organiser, number):
    rows = organiser.page.get_by_role("table", name=f"Pairings · Round {number}").locator(
        "tbody tr"
    )
    expect(rows).to_have_count(2)
    return rows


def result_for(row, *best_first):
    white, black = (best_first.index(name) for name in row.locator(".name").all_inner_texts())
    return row.get_by_role("button", name="1–0" if white < black else "0–1")


def play(organiser, rounds, *best_first):
    for number in range(1, rounds + 1):
        organiser.button(f"Pair round {number}").click()
        for row in boards(organiser, number).all():
            result_for(row, *best_first).click()
    expect(organiser.page.locator(".podium")).to_be_visible()
    return organiser.page.url


def add_swiss(organiser, series, name, rounds):
    organiser.open(series)
    organiser.link("Add an event").click()
    organiser.button("Swiss").click()
    organiser.button("Championship over the board").click()
    organiser.field("Name").fill(name)
    organiser.field("Rounds").fill(str(rounds))
    organiser.field("Entry fee").fill("0")
    organiser.field("Trophy").fill("")
    organiser.page.get_by_text("Tie-breaks and playoff").click()
    organiser.field("Play off a tie for first").uncheck()
    organiser.button("Create the tournament").click()
    organiser.button("Enter the whole roster").click()


def rating_prize(organiser):
    organiser.button("Prizes").click()
    return organiser.page.get_by_role("row", name="Largest rating gain")


def test_a_season_from_its_first_evening_to_its_cup(own_server, visit):
    organiser = admin_of(own_server, visit)
    page = organiser.page
    assert organiser.context.request.post("/api/roster/import", data=ROSTER).ok
    organiser.open("/series")
    organiser.link("New series").click()
    organiser.field("Name").fill("Club year")
    organiser.field("Points for each place").fill("10, 6, 4, 2")
    organiser.field("The season’s trophy").fill("Grand Prix")
    organiser.check_page()
    organiser.button("Create the series").click()
    organiser.sees(re.compile(r"Every \w+day at 19:00"))
    series, dates = page.url, page.locator(".series-dates li")
    dates.nth(2).get_by_role("button", name="Skip").click()
    expect(dates.nth(2)).to_contain_text("Skipped")
    organiser.link("Edit the series").click()
    organiser.field("Minutes each").fill("5")
    organiser.button("Save").click()
    expect(dates.nth(2)).to_contain_text("Skipped")
    organiser.check_page()

    # The first of the weekly arenas is played at once, by two guests.
    dates.first.get_by_role("link").click()
    organiser.sees("5+2")
    organiser.button("Start now").click()
    arena = page.url.rpartition("/")[2]
    with Club(own_server) as club:
        sockets = [club.person().socket() for _ in range(2)]
        for socket in sockets:
            socket.send("join", tournament=arena)
        game, _ = (socket.expect("gameStart")["game"] for socket in sockets)
        sockets[0].send("resign", game=game)
        sockets[1].expect("gameEnd")
    organiser.post(f"/api/tournament/{arena}/terminate")

    add_swiss(organiser, series, "February", 3)
    expect(page.get_by_role("row", name=NINA)).to_contain_text("Unrated")
    play(organiser, 3, NINA, ZOE, NOE, CHLOE)

    add_swiss(organiser, series, "March", 1)
    expect(page.get_by_role("row", name=NINA)).to_contain_text(
        re.compile(r"2\d{3} Games played here")
    )
    march = play(organiser, 1, NINA, CHLOE, ZOE, NOE)
    expect(rating_prize(organiser)).to_contain_text(CHLOE)

    organiser.link("Duplicate").click()
    organiser.field("Name").fill("April")
    organiser.button("Create the tournament").click()
    organiser.button("Counts in…").click()
    organiser.field("Counts in").select_option(label="Club year")
    organiser.button("Save").click()
    organiser.button("Enter the whole roster").click()
    play(organiser, 1, NINA, ZOE, NOE, CHLOE)

    # A month late, the upset of March turns out to be a slip of the pen.
    organiser.open(f"{march}?view=pairings")
    upset = boards(organiser, 1).filter(has_text=CHLOE)
    upset.get_by_role("button", name="Arbiter").click()
    page.get_by_label(f"{ZOE} wins").check()
    organiser.field("Reason, for the record").first.fill("Slip of the pen")
    organiser.button("Record the result").click()
    expect(rating_prize(organiser)).not_to_contain_text(CHLOE)

    organiser.link("Season table").click()
    organiser.button("End the season").click()
    page.get_by_role("dialog").get_by_role("button", name="End the season").click()
    organiser.sees(f"Champion: {NINA}")
    expect(page.locator(".season tbody tr")).to_have_count(6)
    organiser.check_page()
    organiser.link("Make a cup").click()
    organiser.button("Create the tournament").click()
    organiser.button("Fill from a tournament").click()
    page.get_by_role("dialog").get_by_role("combobox").select_option(label="Season: Club year")
    page.get_by_role("dialog").get_by_role("spinbutton").fill("2")
    page.get_by_role("dialog").locator("button.primary").click()
    organiser.sees("2 players")
    organiser.sees("ZoeAubry")

    phone = visit(series, site=own_server.url, locale="fr", color_scheme="dark", **PHONE)
    for path, words in (
        (series, "Champion : NinaNeuve"),
        (f"{series}/projector", "Saison terminée"),
        ("/ratings", "Parties jouées ici"),
        ("/@/NinaNeuve", "Grand Prix"),
        ("/@/ChloeCote", "Tous les changements"),
    ):
        phone.open(path)
        phone.sees(words)
        phone.check_page()
    phone.page.get_by_text("Tous les changements").click()
    phone.sees("Slip of the pen")
    phone.check_page()


def test_an_imported_event_is_carried_on_and_mended_from_a_phone(own_server, visit):
    link = re.search(r"open this link once: (\S+)", own_server.output)[1]
    arbiter = visit(link, site=own_server.url, **PHONE)
    page = arbiter.page
    arbiter.excuse("400 (Bad Request)")
    arbiter.open("/tournament/new")
    arbiter.link("Or import one from a TRF file").click()
    for text, words in ((report().replace("1900", "19OO"), "Line 8"), (report(), "2 rounds")):
        file = {"name": "open.trf", "mimeType": "text/plain", "buffer": text.encode()}
        arbiter.field("TRF file").set_input_files(file)
        arbiter.sees(words)
    arbiter.check_page()
    arbiter.button("Import").click()
    arbiter.button("Pair round 3").click()
    first = boards(arbiter, 3).first
    white, black = first.locator(".name").all_inner_texts()
    arbiter.button("Swap players or colours").click()
    arbiter.button("Swap").click()
    expect(first.locator(".name")).to_have_text([black, white])

    first.get_by_role("button", name="0–1").click()
    first.get_by_role("button", name="Arbiter").click()
    page.get_by_text("Attach the moves").click()
    arbiter.field("PGN").fill("1. f3 e5 2. g4 Qh4#")
    arbiter.button("Save the moves").click()
    arbiter.button("Moves").click()
    arbiter.button("Qh4#").click()
    arbiter.check_page()
    arbiter.button("Close").click()
    first.get_by_role("button", name="Arbiter").click()
    arbiter.button("Clear the result").click()
    expect(first.locator("[aria-pressed=true]")).to_have_count(0)
    arbiter.check_page()
    # A refresh of the round may cross its unpairing.
    arbiter.excuse("/rounds?round=3")
    arbiter.button("Unpair round 3").click()
    page.get_by_role("dialog").get_by_role("button", name="Unpair round 3").click()
    arbiter.sees("Round 3 unpaired")
    expect(arbiter.button("Pair round 3")).to_be_visible()
