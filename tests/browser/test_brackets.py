import pytest
from playwright.sync_api import expect

from tests.support.servers import wait_until

WALL = {"viewport": {"width": 1280, "height": 720}}
NAMES_CUT = """names => names.filter(name => name.checkVisibility())
  .filter(name => name.scrollWidth > name.clientWidth
    || parseFloat(getComputedStyle(name).fontSize) < 13)
  .map(name => name.textContent)"""


def drawn_cup(organiser, players, **terms):
    id = organiser.create(system="knockout", draw="seed", rated=False, waitMinutes=5, **terms)
    for player in players:
        player.post(f"/api/tournament/{id}/join")
    organiser.post(f"/api/tournament/{id}/start")
    return id


def favourites_win(organiser, id, names):
    """Whether the cup is over."""
    api = f"/api/tournament/{id}"
    bracket = organiser.get(f"{api}/bracket")
    matches = [match for round in bracket["rounds"] for match in round["matches"]]
    for match in [*matches, bracket.get("thirdPlace", {})]:
        for game in match.get("games", []):
            if "result" not in game:
                white, black = (names.index(game[side]["name"]) for side in ("white", "black"))
                result = "1-0" if white < black else "0-1"
                organiser.post(f"{api}/result", slot=game["slot"], result=result)
    return organiser.get(api).get("isFinished")


def test_a_removed_winner_loses_the_crown_and_the_others_keep_what_they_did(visit, club):
    organiser, players = club.person(), [club.person() for _ in range(4)]
    names = [player.name for player in players]
    id = drawn_cup(organiser, players, overTheBoard=True, thirdPlace=True)
    wait_until(lambda: favourites_win(organiser, id, names), "the cup to end")
    wall = visit(f"/tournament/{id}/projector", **WALL)
    reader = visit(f"/tournament/{id}", locale="fr")
    expect(wall.page.locator(".tree .champion")).to_contain_text(names[0])

    organiser.post(f"/api/tournament/{id}/player/{names[0]}/remove", reason="An engine")
    for visitor in (wall, reader):
        expect(visitor.page.locator(".tree .champion")).to_contain_text(names[1])
        expect(visitor.page.locator(".crowned .removed")).to_contain_text(names[0])
        expect(visitor.page.locator(".podium .name")).to_have_text(names[1:])
    expect(wall.page.locator(".podium small")).to_have_text(
        ["Winner", "Won the match for third place", "Lost the match for third place"]
    )
    expect(reader.page.locator(".podium small").last).to_have_text("A perdu la petite finale")
    reader.check_page()


@pytest.mark.parametrize("in_hall", [False, True], ids=["beside a board", "alone"])
def test_a_bracket_of_thirteen_shows_whole_names_on_a_small_projector(in_hall, visit, club):
    id = drawn_cup(club.person(), [club.person() for _ in range(13)], overTheBoard=in_hall)
    wall = visit(f"/tournament/{id}/projector", **WALL)
    wall.page.locator(".tree .who").first.wait_for()
    expect(wall.page.locator(".stage cg-board")).to_have_count(0 if in_hall else 1)
    wall.page.evaluate("document.fonts.ready.then(() => {})")
    assert wall.page.locator(".tree .who").evaluate_all(NAMES_CUT) == []
    for match in wall.page.locator(".match:visible").all():
        expect(match).to_be_in_viewport(ratio=0.99)
