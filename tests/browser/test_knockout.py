import pytest
from playwright.sync_api import expect

from tests.browser.visitors import PHONE
from tests.support.servers import wait_until


def test_an_organiser_fills_a_cup_from_an_arena_and_runs_it_in_a_hall(visit, club):
    game = club.game(name="Qualifier")
    game.play("f2f3 e7e5 g2g4 d8h4")
    game.black.expect("gameEnd")
    game.organiser.post(f"/api/tournament/{game.tournament}/terminate")
    first, second, holder = game.black_person.name, game.white_person.name, club.person()

    organiser = visit(None, signed_in=True)
    club.person(admin=True).post(f"/api/user/{organiser.name}/arbiter", trusted=True)
    organiser.open("/tournament/new")
    page = organiser.page
    organiser.button("Knockout").click()
    organiser.field("Draw").select_option("By seed")
    page.get_by_label("Over the board").check()
    page.get_by_text("Prequalified players and byes").click()
    organiser.excuse("status of 400")
    organiser.field("Prequalified players").fill("ann ann")
    organiser.button("Create the tournament").click()
    organiser.sees("Prequalified players: ann is named twice")
    organiser.field("Prequalified players").fill(holder.name)
    organiser.check_page()
    organiser.button("Create the tournament").click()
    organiser.sees("once two players have entered")

    organiser.button("Fill from a tournament").click()
    organiser.field("Finished tournament").select_option(game.tournament)
    organiser.field("How many players").fill("2")
    organiser.button("Enter them").click()
    organiser.sees("2 players · 1 round")
    organiser.sees(f"Named, but not entered: {holder.name.lower()}")
    organiser.button("Enter players").click()
    organiser.field("Username, or name on the roster").fill(holder.name)
    organiser.button("Enter").click()
    organiser.sees("3 entered")
    organiser.button("Close").click()
    expect(organiser.button(f"Match 2.1, {holder.name} against Winner of 1.1")).to_be_visible()
    organiser.button("Start now").click()

    def record(action, result, reason=None):
        page.get_by_role("button", name=action).click()
        page.get_by_role("radio", name=result).check()
        if reason:
            organiser.field("Reason, for the record").first.fill(reason)
        organiser.check_page()
        organiser.button("Record the result").click()
        expect(organiser.button("Record the result")).to_be_hidden()

    record("Result:", f"{second} wins")
    expect(organiser.button(f"Match 2.1, {holder.name} against {second}")).to_be_visible()
    page.locator("[data-match='1.1']").click()
    record("Correct:", f"{first} wins", "Misread the sheet")
    organiser.button("Close").click()
    expect(page.locator(".to-play")).to_contain_text(first)
    record("Result:", f"{first} wins")
    organiser.hears(first)
    expect(page.locator(".podium li")).to_have_text(
        [f"{first}Winner1", f"{holder.name}Finalist2", f"{second}Semi-finalist3"]
    )


@pytest.mark.parametrize("third_place", [False, True], ids=["shared", "played for"])
def test_semi_finalists_share_the_third_step_unless_they_play_for_it(third_place, visit, club):
    organiser, players = club.person(), [club.person() for _ in range(4)]
    terms = {"draw": "seed", "overTheBoard": True, "rated": False, "thirdPlace": third_place}
    id = organiser.post("/api/tournament", system="knockout", **terms)["id"]
    api, names = f"/api/tournament/{id}", [player.name for player in players]
    for player in players:
        player.post(f"{api}/join")
    organiser.post(f"{api}/start")

    def favourites_win():
        bracket = organiser.get(f"{api}/bracket")
        matches = [match for round in bracket["rounds"] for match in round["matches"]]
        for match in [*matches, bracket.get("thirdPlace", {})]:
            for game in match.get("games", []):
                if "result" not in game:
                    white, black = (names.index(game[side]["name"]) for side in ("white", "black"))
                    result = "1-0" if white < black else "0-1"
                    organiser.post(f"{api}/result", slot=game["slot"], result=result)
        return organiser.get(api).get("isFinished")

    wait_until(favourites_win, "the cup to end")
    reader = visit(f"/tournament/{id}", **PHONE)
    steps = reader.page.locator(".podium li")
    third = names[2] if third_place else names[2] + names[3]
    caption = "Third place" if third_place else "Semi-finalists"
    expect(steps).to_have_text([f"{names[0]}Winner1", f"{names[1]}Finalist2", f"{third}{caption}3"])
    reader.check_page()
    reader.button("Français").tap()
    caption = "Troisième place" if third_place else "Demi-finalistes"
    expect(steps.locator("small")).to_have_text(["Vainqueur", "Finaliste", caption])


def test_a_player_on_a_phone_is_taken_to_their_game_and_told_when_they_are_out(visit, club):
    organiser, rival = club.person(), club.person()
    id = organiser.post("/api/tournament", system="knockout", draw="seed")["id"]
    for person in (rival, club.person()):
        person.post(f"/api/tournament/{id}/join")
    player = visit(f"/tournament/{id}", signed_in=True, locale="fr", **PHONE)
    player.sees("Aperçu du tableau")
    player.page.locator(".entry button").click()
    player.sees("3 joueurs · 2 rondes · 1 dispensé")
    player.check_page()
    organiser.post(f"/api/tournament/{id}/start")
    game, is_white = player.wait_for_board()
    result = "0-1" if is_white else "1-0"
    organiser.post(f"/api/tournament/{id}/result", game=game, result=result, reason="phone rang")
    player.page.goto(f"/tournament/{id}")
    player.sees("Votre coupe s’arrête ici")
    expect(player.page.locator(".match.live")).to_contain_text(rival.name)
    player.check_page()
