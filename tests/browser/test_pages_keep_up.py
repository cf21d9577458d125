"""A page that stays open follows what is done elsewhere."""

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
    organiser.button("Enter the whole roster").click()
    notice = organiser.page.get_by_role("alert").get_by_text("The server cannot be reached")
    assert notice.evaluate(IS_ON_TOP)
    organiser.check_page()
