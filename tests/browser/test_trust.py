"""Invitations, trusted arbiters, real names and what else is an admin's to decide."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import PHONE, Sparring, new_name
from tests.support.servers import flambeau

HALL = {"system": "swiss", "nbRounds": 3, "clockTime": 15, "overTheBoard": True, "waitMinutes": 60}


@pytest.fixture
def admin(visit, server):
    made = flambeau("user", "add", new_name(), "--admin", "--data-dir", server.data_dir, "--json")
    return visit(json.loads(made.stdout)["signInPath"])


def test_a_stranger_invites_and_each_guest_decides(visit, club):
    organiser, unwanted = visit(None, signed_in=True), club.person()
    keen, shy = visit(None, signed_in=True, locale="fr", **PHONE), visit(None, signed_in=True)
    id = organiser.post("/api/tournament", **HALL, password="sesame", name="By invitation")["id"]
    organiser.open(f"/tournament/{id}")
    for guest in (keen, shy, unwanted):
        organiser.field("Username, or name on the roster").fill(guest.name)
        organiser.button("Invite").click()
        organiser.sees(f"{guest.name} is invited")
    expect(organiser.page.locator(".invited li")).to_have_count(3)
    organiser.check_page()
    organiser.button(f"Take back {unwanted.name}").click()

    keen.open("/")
    keen.sees(f"{organiser.name} vous invite à jouer")
    keen.check_page()
    keen.button("Accepter").tap()
    keen.sees("Vous êtes inscrit")
    shy.excuse("status of 404")
    shy.open(f"/tournament/{id}")
    shy.sees(f"{organiser.name} invites you to play")
    expect(shy.button("Join")).to_be_visible()
    assert shy.field("Entry code").count() == 0
    shy.button("Decline").click()
    shy.sees("No tournament to see here")
    expect(organiser.page.locator(".invited li")).to_have_count(0)
    expect(organiser.page.locator(".desk .name")).to_have_text([keen.name])


def test_an_owner_answers_for_their_bot(visit, club):
    owner, organiser, bot = visit(None, signed_in=True), club.person(), new_name()
    owner.post("/api/account/bots", username=bot)
    api = f"/api/tournament/{organiser.create(waitMinutes=60)}"
    organiser.post(f"{api}/player/{bot}")
    owner.open("/account")
    expect(owner.page.locator(".banner")).to_contain_text(f"invites your bot {bot}")
    owner.link("See").click()
    expect(owner.page.locator(".invitations")).to_contain_text(f"invites your bot {bot}")
    owner.button("Accept").click()
    expect(owner.page.locator(".invitations")).to_be_hidden()
    assert [row["name"] for row in organiser.get(api)["standing"]["players"]] == [bot]


def test_an_admin_trusts_an_arbiter_and_takes_it_back(admin, club):
    person = club.person()
    admin.open(f"/@/{person.name}")
    admin.button("Trust as an arbiter").click()
    admin.page.locator("dialog .primary").click()
    admin.sees("Trusted arbiter")
    assert person.get("/api/account")["arbiter"]
    admin.button("Stop trusting as an arbiter").click()
    admin.button("Trust as an arbiter").wait_for()
    assert not person.get("/api/account").get("arbiter")


def test_an_untrusted_ruling_is_said_to_unrate_the_game_and_does(visit, club):
    organiser = visit(None, signed_in=True)
    terms = {"clockTime": 3, "minutes": 10, "waitMinutes": 0, "firstMoveSeconds": 600}
    id = organiser.post("/api/tournament", **terms)["id"]
    player = visit(f"/tournament/{id}", signed_in=True)
    player.button("Join").click()
    game = Sparring(player, club.person(), id)
    game.play("e2e4 e7e5")
    expect(player.page.locator(".facts")).to_contain_text("Rated")
    organiser.open(f"/game/{game.id}")
    organiser.button("Arbiter").click()
    organiser.sees("the game is not rated")
    organiser.page.get_by_label(f"{player.name} wins").check()
    organiser.field("Reason, for the record").first.fill("A phone rang")
    organiser.button("Record the result").click()
    expect(player.page.locator(".facts")).to_contain_text("Casual")

    player.page.close()
    organiser.open(f"/tournament/{id}")
    organiser.button("Join").click()
    Sparring(organiser, club.person(), id)
    organiser.button("Arbiter").click()
    organiser.sees("You cannot rule on your own game")
    organiser.post(f"/api/tournament/{id}/terminate")


def test_an_admin_publishes_names_then_renames_and_hides_a_tournament(admin, visit, club):
    real = f"Zoé {new_name()}"
    imported = admin.context.request.post("/api/roster/import", data=f"Name,Rating\n{real},1500\n")
    assert imported.ok, imported.text()
    members = admin.context.request.get("/api/roster").json()
    (username,) = (member["username"] for member in members if member["name"] == real)
    id = admin.post("/api/tournament", **HALL)["id"]
    admin.post(f"/api/tournament/{id}/player/{username}")
    wall = visit(f"/tournament/{id}/projector")
    wall.excuse("status of 404")
    wall.sees("Real names show once")
    expect(wall.page.locator(".name")).to_have_text([username])

    admin.open(f"/tournament/{id}/edit")
    admin.page.get_by_text("More settings").click()
    admin.page.get_by_label("Show real names to everyone").check()
    admin.button("Save").click()
    wall.sees(real)

    admin.button("Rename or hide").click()
    expect(admin.page.get_by_label("Show real names to everyone")).to_be_checked()
    admin.field("Name").fill("A polite name")
    admin.page.get_by_label("Take out of the lists").check()
    admin.check_page()
    admin.button("Save").click()
    admin.sees("Hidden by an admin")
    expect(admin.page.locator("h1")).to_have_text("A polite name")
    wall.sees("No tournament to see here")
