import re

from playwright.sync_api import expect

from tests.browser.visitors import PHONE

ROSTER = """Nom;Cote club;Cote FQE lente;Payé
Zoé Aubry;1950;;oui
Noé <b>Brun</b>;;1990;oui
Chloé Côté;1720;;non
Denis Dion;1655;;oui
Éva Émond;1580;;oui
Félix Fortin;1490;;oui
Gaëlle Gagnon;1375;;oui
Hugo Hébert;;;oui
"""
FAVOURITES = ("Zoé Aubry", "Noé <b>Brun</b>")
#: What the form's preset must share with the server's.
PRESET = (
    "fullName clock nbRounds maxByes conditions tieBreaks playoff playoffTwo playoffThree "
    "playoffFour currency entryFee prizes ratingPrize sharePrizes roundInterval trophy rated"
)


def play_round(organiser, number):
    """By keyboard. The favourites beat everyone else, and all other games are drawn."""
    organiser.button(f"Pair round {number}").click()
    rows = organiser.page.get_by_role("table", name=f"Pairings · Round {number}").locator(
        "tbody tr"
    )
    expect(rows).to_have_count(4)
    rows.first.get_by_role("button", name="1–0").focus()
    for row in rows.all():
        white, black = (name in FAVOURITES for name in row.locator(".name").all_inner_texts())
        organiser.page.keyboard.press("5" if white == black else "1" if white else "0")


def test_an_organiser_goes_from_a_spreadsheet_to_a_name_on_the_trophy(own_server, visit):
    link = re.search(r"open this link once: (\S+)", own_server.output)[1]
    organiser = visit(link, site=own_server.url)
    page = organiser.page
    organiser.link("Roster").click()
    file = {"name": "membres.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("cp1252")}
    organiser.field("Roster file").set_input_files(file)
    organiser.button("Import").click()
    organiser.sees("Imported:")

    page.goto("/tournament/new")
    organiser.button("Swiss").click()
    organiser.button("Championship over the board").click()
    page.get_by_text("More settings").click()
    page.get_by_label("Show real names to everyone").check()
    organiser.check_page()
    organiser.button("Create the tournament").click()
    organiser.button("Enter the whole roster").click()
    organiser.sees("7 of 8 have paid: $14")
    expect(page.get_by_role("row", name="Noé")).to_contain_text("1890 Federation slow")
    organiser.field("Paid: Chloé Côté").check()
    organiser.sees("8 of 8 have paid")
    organiser.check_page()
    phone = visit(page.url, site=own_server.url, locale="fr", color_scheme="dark", **PHONE)

    for number in (1, 2, 3, 4):
        play_round(organiser, number)
    organiser.sees("Level in first place")
    games = page.get_by_role("table", name="Final").locator("tbody tr")
    for number, clock in enumerate(("20+10", "20+10", "10+10", "10+10", "5/4+3 Armageddon")):
        expect(games.nth(number).locator(".control")).to_contain_text(clock, use_inner_text=False)
        champion = games.nth(number).locator(".seat-black .name").inner_text()
        if "Armageddon" in clock:
            organiser.check_page()
            phone.sees("couleurs tirées au sort")
            phone.check_page()
        games.nth(number).get_by_role("button", name="½–½").click()
    organiser.sees(f"{champion} is the champion")
    phone.sees(f"{champion} remporte le titre")
    # The podium comes a moment later, and pushes the tabs down.
    for visitor in (organiser, phone):
        expect(visitor.page.locator(".podium li")).to_have_count(3)
    phone.button("Grille").click()
    phone.sees("Une case donne les points")
    phone.check_page()

    organiser.button("Prizes").click()
    for name in FAVOURITES:
        row = page.get_by_role("row", name=name)
        expect(row).to_contain_text(re.compile(r"Places 1 to 2, shared\s*3½\s*\$15"))
    with page.expect_download() as download:
        organiser.link("TRF").click()
    assert download.value.path().read_text().count("\n001 ") == 8

    organiser.button("Playoff").click()
    expect(games.last.locator(".verdict")).to_have_text("½–½")
    champion = games.last.locator(".seat-white .name").inner_text()
    games.last.get_by_role("button", name="Arbiter").click()
    page.get_by_label(f"{champion} wins").check()
    organiser.field("Reason, for the record").first.fill("The sheet was misread")
    organiser.button("Record the result").click()
    phone.sees("The sheet was misread")
    organiser.sees(f"{champion} is the champion")
    organiser.link("On the trophy: Club championship").click()
    expect(page.locator(".plaque li b")).to_have_text([champion])
    organiser.check_page()


def test_the_forms_championship_is_the_servers(visit):
    organiser = visit("/tournament/new", signed_in=True)
    organiser.button("Swiss").click()
    organiser.sees("Fee, prizes and trophy")
    with organiser.page.expect_response("**/api/tournament") as created:
        organiser.button("Create the tournament").click()
    by_form = created.value.json()
    by_api = organiser.post("/api/tournament", preset="championship")
    assert {key: by_form[key] for key in PRESET.split()} == {
        key: by_api[key] for key in PRESET.split()
    }


def test_the_arbiter_adds_time_adjudicates_and_corrects_an_arena_game(visit, club):
    arbiter = visit(None, signed_in=True)
    terms = {"clockTime": 3, "minutes": 10, "waitMinutes": 0, "firstMoveSeconds": 600}
    tournament = arbiter.post("/api/tournament", **terms)["id"]
    sockets = [club.person().socket() for _ in range(2)]
    for socket in sockets:
        socket.send("join", tournament=tournament)
    game = sockets[0].expect("gameStart")
    arbiter.page.goto(f"/game/{game['game']}")

    def rule(result, reason):
        arbiter.button("Arbiter").click()
        arbiter.page.get_by_label(result).check()
        arbiter.field("Reason, for the record").first.fill(reason)
        arbiter.button("Record the result").click()
        arbiter.sees(reason)

    arbiter.button("Arbiter").click()
    arbiter.page.locator("summary", has_text="Add time").click()
    arbiter.field("Reason, for the record").nth(1).fill("A noisy room")
    arbiter.check_page()
    arbiter.button("Add time").click()
    assert sockets[0].expect("clock")["wtime"] == 300_000
    arbiter.sees("120 s added to White’s clock")
    rule(f"{game['white']['name']} wins", "A phone rang")
    assert sockets[0].expect("gameEnd")["winner"] == "white"
    spectator = visit(f"/game/{game['game']}", locale="fr")
    spectator.sees("A phone rang")
    expect(spectator.page.locator(".result h2")).to_have_text("Les Blancs gagnent")
    rule(f"{game['black']['name']} wins", "It was White’s phone")
    expect(spectator.page.locator(".result h2")).to_have_text("Les Noirs gagnent")
    spectator.sees("It was White’s phone")
    expect(arbiter.page.locator(".result h2")).to_have_text("Black wins")
    arbiter.link("Back to the tournament").click()
    arbiter.sees("0–1 instead of 1–0")
    expect(arbiter.page.locator(".standings tbody .name").first).to_have_text(game["black"]["name"])
