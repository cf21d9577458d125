from playwright.sync_api import expect

from tests.browser.visitors import PHONE, new_name
from tests.support.servers import wait_until


def test_a_leader_makes_a_team_lets_someone_in_and_keeps_a_tournament_for_it(visit, club):
    leader, name = visit("/teams", signed_in=True), f"Les Élans {new_name()}"
    leader.button("New team").click()
    leader.field("Name").fill(name)
    leader.field("A leader accepts each newcomer").check()
    leader.field("Ask for a password").check()
    leader.field("Team password").fill("antlers")
    leader.button("Create the team").click()
    leader.sees("You are in this team")

    newcomer = visit("/teams", signed_in=True, locale="fr", color_scheme="dark", **PHONE)
    newcomer.excuse("status of 400")
    newcomer.field("Chercher une équipe").fill(name)
    expect(newcomer.page.locator(".teams .list b")).to_have_text([name])
    newcomer.page.get_by_role("link", name=name).tap()
    for password, answer in (("hooves", "pas le mot de passe"), ("antlers", "demande attend")):
        newcomer.field("Mot de passe de l’équipe").fill(password)
        newcomer.field("Un mot pour les responsables").fill("<b>Bonjour</b>")
        newcomer.button("Demander à rejoindre").tap()
        newcomer.sees(answer)
    newcomer.check_page()

    leader.page.reload()
    leader.sees("<b>Bonjour</b>")
    leader.check_page()
    leader.button(f"Accept {newcomer.name}").click()
    expect(leader.button(f"Accept {newcomer.name}")).to_be_hidden()
    leader.button(f"Manage {newcomer.name}").click()
    leader.button("Make a leader").click()
    expect(leader.page.get_by_text("Leader", exact=True)).to_have_count(2)

    leader.link("New tournament for members").click()
    expect(leader.field("Only the members of a team")).not_to_have_value("")
    leader.button("Create the tournament").click()
    leader.link(f"Members of {name}").wait_for()
    join = f"/api/tournament/{leader.page.url.rpartition('/')[2]}/join"
    assert club.person().http.post(join).json()["code"] == "notInTeam"
    # Only a leader may read these, so they must be in before the leader leaves.
    with (
        leader.page.expect_response(lambda answer: answer.url.endswith("/requests")),
        leader.page.expect_response(lambda answer: answer.url.endswith("?declined=true")),
    ):
        leader.link(f"Members of {name}").click()
    leader.button("Leave the team").click()
    leader.page.locator("dialog .primary").click()
    leader.button("Ask to join").wait_for()
    leader.sees("Arena")


def test_a_battle_goes_from_its_form_to_the_winning_team(visit, club):
    organiser, rival = visit(None, signed_in=True), club.person()
    ours = organiser.post("/api/team", name=f"Rooks {new_name()}")
    theirs = rival.post("/api/team", name=f"Knights {new_name()}")
    organiser.page.goto(f"/team/{ours['id']}")
    organiser.link("New team battle").click()
    organiser.button(f"Take out {ours['name']}").wait_for()
    organiser.field("Find a team").fill(theirs["name"])
    expect(organiser.page.locator(".lineup button:not(.chosen)")).to_have_text([theirs["name"]])
    organiser.button(f"Add {theirs['name']}").click()
    organiser.field("Players who score for each team").fill("2")
    organiser.check_page()
    organiser.button("Create the tournament").click()
    organiser.sees("Best 2 of each team count")
    path = "/tournament/" + (id := organiser.page.url.rpartition("/")[2])

    # Until the battle's own script has come, joining would not ask for a team.
    player, held = visit(None, signed_in=True, **PHONE), []
    player.page.route("**/assets/battle-*.js", lambda route: held.append(route), times=1)
    player.page.goto(path)
    player.link("PGN").wait_for()
    assert player.button("Join").count() == 0
    wait_until(lambda: player.page.title() and held, "the request for the script")[0].continue_()
    player.button("Join").tap()
    player.field("Team").select_option(ours["id"])
    player.button("Join this team and play").wait_for()
    player.button("Join this team and play").tap()
    player.sees("You play for")
    socket = rival.socket()
    socket.send("join", tournament=id, team=theirs["id"])
    organiser.button("Start now").click()
    player.wait_for_board()
    socket.send("resign", game=socket.expect("gameStart")["game"])
    teams = organiser.page.get_by_role("table", name="Team standings").locator("tbody tr")
    expect(teams.first).to_contain_text(f"{ours['name']}{player.name} 2")
    best = club.visitor().get(f"/api{path}/teams")["teams"][0]
    expect(teams.first.locator(".number")).to_have_text([str(best["performance"]), "2"])
    expect(organiser.page.locator(".standings .team-badge")).to_have_text(
        [ours["name"], theirs["name"]]
    )
    organiser.check_page()

    organiser.post(f"/api{path}/terminate")
    # The link moves up as the organiser's buttons and the last game go.
    organiser.sees("Finished")
    expect(organiser.page.locator(".top-games")).to_be_hidden()
    organiser.link("Projector").click()
    player.page.goto(path)
    for visitor in (organiser, player):
        podium = visitor.page.get_by_role("list", name="The best teams").get_by_role("listitem")
        expect(podium).to_contain_text([ours["name"], theirs["name"]])
        first, second = (step.bounding_box() for step in podium.all())
        assert second["x"] + second["width"] <= first["x"]
        visitor.check_page()
