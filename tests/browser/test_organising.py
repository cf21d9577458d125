import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.visitors import PASSWORD, PHONE, new_name
from tests.support.servers import flambeau

#: All that the page says, but for the warning that a slow answer to a ping may raise at any time.
WORDS = """document.body.innerText
  .replace(document.querySelector('.lost')?.innerText ?? '', '').trim().split(/\\s+/)"""


def test_an_organiser_creates_shares_edits_starts_and_cancels_an_event(visit, club):
    zone = "America/Toronto"
    start = (datetime.now(ZoneInfo(zone)) + timedelta(days=3)).replace(
        hour=19, second=0, microsecond=0
    )
    organiser = visit(signed_in=True, timezone_id=zone)
    organiser.link("New tournament").click()
    organiser.field("Name").fill("Club night")
    organiser.button("Bullet 1+0").click()
    organiser.field("Starts").select_option("At a set time")
    organiser.field("Date and time").fill(f"{start:%Y-%m-%dT%H:%M}")
    organiser.page.get_by_text("Who may enter").click()
    organiser.field("Lowest rating").fill("2000")
    organiser.check_page()
    organiser.button("Create the tournament").click()
    organiser.sees("Rating ≥ 2000")
    api = f"/api/tournament/{organiser.page.url.rpartition('/')[2]}"
    made = club.visitor().get(api)
    assert (made["fullName"], made["clock"]["limit"], made["minutes"]) == ("Club night", 60, 30)
    assert (made["startsAt"], made["timeZone"]) == (start.timestamp() * 1000, zone)

    organiser.button("Share").click()
    expect(organiser.field("Link")).to_have_value(organiser.page.url)
    organiser.sees("--host 0.0.0.0")
    expect(organiser.page.locator(".qr")).not_to_have_js_property("naturalWidth", 0)
    organiser.button("Close").click()

    organiser.button("Start now").click()
    organiser.sees("Time left")
    organiser.link("Edit").click()
    organiser.field("Length (minutes)").fill("45")
    organiser.page.get_by_text("Who may enter").click()
    organiser.field("Lowest rating").fill("")
    organiser.button("Save").click()
    organiser.sees("45 min")
    pest = club.person()
    pest.post(f"{api}/join")

    pest.post(f"{api}/chat", text="Rude words")
    organiser.sees("Rude words")
    organiser.button("Mute").click()
    expect(organiser.page.get_by_text("Rude words")).to_be_hidden()
    organiser.field("Say something kind").fill("Good luck")
    organiser.button("Send").click()
    organiser.sees("Good luck")
    organiser.page.locator(".who button").click()
    organiser.page.locator("dialog .figures").wait_for()
    organiser.page.get_by_text("Remove from the tournament").click()
    organiser.field("Reason, for the record").fill("Rudeness")
    organiser.button("Remove for good").click()
    organiser.sees("Nobody has joined yet")

    organiser.button("Add bots").click()
    organiser.field("How many").fill("1")
    organiser.button("Add house bots").click()
    expect(organiser.page.locator(".who .title")).to_have_text("BOT")
    with organiser.page.expect_download() as download:
        organiser.link("CSV").click()
    assert "Bot" in download.value.path().read_text()
    organiser.button("Cancel the tournament").click()
    organiser.page.locator("dialog .primary").click()
    organiser.sees("This tournament was cancelled")


def test_a_private_event_looks_like_a_missing_one_until_its_code_is_given(visit, club):
    tournament = club.person().create(name="Secret cup", password="sesame", waitMinutes=5)
    outsider, seen = visit(None, signed_in=True, **PHONE), []
    outsider.excuse("Failed to load resource")
    for id in ("zzzzzzzz", tournament):
        shell = outsider.page.goto(f"/tournament/{id}")
        outsider.field("Entry code").fill("wrong")
        outsider.button("Join").tap()
        outsider.sees("This code opens no tournament here")
        expect(outsider.link(f"Your account: {outsider.name}")).to_be_visible()
        seen.append((shell.status, shell.text(), outsider.page.evaluate(WORDS)))
    assert seen[0] == seen[1]
    outsider.field("Entry code").fill("sesame")
    outsider.button("Join").tap()
    outsider.sees("Secret cup")
    outsider.sees("You are in")


def test_the_account_page_makes_tokens_and_bots_and_changes_the_password(visit, club):
    owner, stranger = visit("/account", signed_in=True, **PHONE), club.visitor()

    def bearer():
        token = owner.page.get_by_role("textbox", name="Token").input_value()
        owner.button("Close").tap()
        expect(owner.page.get_by_role("dialog")).to_be_hidden()
        return {"Authorization": f"Bearer {token}"}

    owner.field("What it is for").fill("My script")
    owner.button("Make a token").tap()
    token = bearer()
    assert stranger.http.get("/api/account", headers=token).json()["username"] == owner.name
    owner.check_page()
    owner.button("Revoke").tap()
    expect(owner.page.get_by_text("My script")).to_be_hidden()
    assert stranger.http.get("/api/account", headers=token).status_code == 401
    owner.field("The bot’s name").fill(new_name())
    owner.button("Make a bot").tap()
    assert stranger.http.get("/api/account", headers=bearer()).json()["title"] == "BOT"

    owner.field("Current password").fill(PASSWORD)
    owner.field("New password").fill("another password")
    owner.button("Save the password").tap()
    owner.sees("Your password is saved")
    owner.button("Sign out").tap()
    owner.button("Sign in").tap()
    owner.field("Username").fill(owner.name)
    owner.field("Password").fill("another password")
    owner.type("")
    expect(owner.link(f"Your account: {owner.name}")).to_be_visible()


def test_an_admins_reset_gives_a_link_with_which_to_choose_a_new_password(visit, club, server):
    made = flambeau("user", "add", new_name(), "--admin", "--data-dir", server.data_dir, "--json")
    admin, forgetful = (
        visit(json.loads(made.stdout)["signInPath"] + "?next=/account"),
        club.person(),
    )
    admin.field("Username").fill(forgetful.name)
    admin.button("Reset the password").click()
    owner = visit(admin.page.get_by_role("textbox", name="Sign-in link").input_value())
    owner.field("New password").fill(PASSWORD)
    owner.button("Save the password").click()
    owner.sees("Your password is saved")
    assert club.visitor().post("/api/account/login", username=forgetful.name, password=PASSWORD)
