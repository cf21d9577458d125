"""A page that stays open follows what is done elsewhere."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import PASSWORD, new_name

IS_ON_TOP = """notice => {
  const {x, y, width, height} = notice.getBoundingClientRect();
  notice.style.pointerEvents = 'auto';
  return document.elementFromPoint(x + width / 2, y + height / 2) === notice;
}"""


def test_a_request_to_join_a_team_and_its_answer_appear_without_a_reload(visit):
    leader = visit(None, signed_in=True)
    team = leader.post("/api/team", name=f"Rooks {new_name()}", open=False)["id"]
    leader.page.goto(f"/team/{team}")
    leader.sees("You are in this team")
    newcomer = visit(f"/team/{team}", signed_in=True, locale="fr")
    newcomer.button("Demander à rejoindre").click()
    newcomer.sees("Votre demande attend")
    leader.button(f"Accept {newcomer.name}").click()
    newcomer.sees("Vous faites partie de cette équipe")
    expect(newcomer.link(newcomer.name)).to_be_visible()


def test_a_page_notices_that_it_was_signed_out_elsewhere(visit, club):
    player = visit(f"/tournament/{club.person().create(waitMinutes=5)}", signed_in=True)
    player.excuse("status of 401")
    player.button("Join").click()
    player.sees("You are in")
    player.post("/api/account/logout")
    expect(player.button("Sign in")).to_be_visible()
    expect(player.button("Join")).to_be_visible()


def test_a_page_notices_a_sign_in_from_another_tab(visit):
    reader, name = visit("/rules"), new_name()
    reader.button("Sign in").wait_for()
    tab = reader.context.new_page()
    tab.goto("/")
    tab.get_by_role("button", name="Sign in").click()
    tab.get_by_role("button", name="Create an account").click()
    tab.get_by_label("Username").fill(f"{name} ")
    tab.get_by_label("Password").fill(PASSWORD)
    tab.get_by_role("button", name="Create my account").click()
    expect(reader.link(f"Your account: {name}")).to_be_visible()


def test_a_refusal_shows_above_a_dialog(visit):
    organiser = visit(None, signed_in=True)
    organiser.excuse("Failed to load resource")
    cup = organiser.post("/api/tournament", system="knockout", waitMinutes=60)["id"]
    organiser.page.goto(f"/tournament/{cup}")
    organiser.button("Enter players").click()
    organiser.page.route("**/players", lambda route: route.abort())
    organiser.button("Invite the whole roster").click()
    notice = organiser.page.get_by_role("alert").get_by_text("The server cannot be reached")
    assert notice.evaluate(IS_ON_TOP)
    organiser.check_page()


@pytest.mark.parametrize("how", ["leaves", "is removed"])
def test_a_private_arena_closes_on_a_player_who(how, visit, club):
    organiser = club.person()
    api = f"/api/tournament/{organiser.create(password='sesame', waitMinutes=5)}"
    player = visit(api.removeprefix("/api"), signed_in=True)
    player.excuse("status of 404")
    player.field("Entry code").fill("sesame ")
    player.button("Join").click()
    player.sees("You are in")
    if how == "leaves":
        player.button("Leave").click()
    else:
        organiser.post(f"{api}/player/{player.name}/remove", reason="Rudeness")
    player.sees("No tournament to see here")


def test_a_hidden_team_event_opens_for_the_teams_members(visit, club):
    leader, member = club.person(), visit(None, signed_in=True)
    team = leader.post("/api/team", name=f"Rooks {new_name()}")["id"]
    member.post(f"/team/{team}/join")
    terms = {"conditions.teamMember.teamId": team, "private": True, "waitMinutes": 5}
    member.open(f"/tournament/{leader.create(**terms)}")
    member.button("Join").click()
    member.sees("You are in")


def test_a_house_bot_offers_no_challenge(visit, club):
    organiser = club.person()
    api = f"/api/tournament/{organiser.create(waitMinutes=5)}"
    organiser.post(f"{api}/house-bots", count=1)
    bot = organiser.get(api)["standing"]["players"][0]["name"]
    reader = visit(f"/@/{bot}", signed_in=True)
    reader.sees("Ratings")
    assert reader.button("Challenge").count() == 0


def test_a_challenge_from_someone_now_playing_is_refused_in_the_readers_language(visit, club):
    player, rival = visit(signed_in=True, locale="fr"), club.person()
    player.excuse("status of 4")
    terms = {"clock.limit": 300, "clock.increment": 0}
    rival.post(f"/api/challenge/{player.name}", **terms)
    third, socket = club.person(), rival.socket()
    other = third.post(f"/api/challenge/{rival.name}", **terms)
    rival.post(f"/api/challenge/{other['id']}/accept")
    socket.expect("gameStart")
    player.button("Accepter").click()
    player.sees("a une partie en cours")
