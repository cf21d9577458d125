"""Ways in other than a password, and a guest who wants to stay."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.visitors import PASSWORD, PHONE
from tests.support.club import Club
from tests.support.provider import CLIENT, Provider


def test_a_pupil_signs_in_with_the_schools_account_to_let_an_app_play(own_server, visit):
    with Provider() as provider, Club(own_server) as club:
        site, first = own_server.url, club.admin()
        first.post("/api/site", signUp="invite", membersOnly=True)
        admin = visit(first.post(f"/api/user/{first.name}/reset-password")["signInPath"], site=site)
        admin.open("/admin/providers")
        for label, value in {
            "Name on the button": "School",
            "Issuer": provider.url,
            "Client ID": CLIENT["clientId"],
            "Client secret": CLIENT["clientSecret"],
            "Only this domain": "school.example",
        }.items():
            admin.field(label).fill(value)
        admin.button("Add").click()
        admin.button("Remove").wait_for()
        admin.check_page()

        asked = {
            "response_type": "code",
            "client_id": "app",
            "redirect_uri": f"{provider.url}/app",
            "code_challenge_method": "S256",
            "code_challenge": "c" * 43,
            "scope": "board:play",
            "state": "mine",
        }
        pupil = visit(f"/oauth?{urlencode(asked)}", site=site, locale="fr-FR", **PHONE)
        pupil.excuse(f"left the site: {provider.url}")
        provider.claims = {"sub": "1", "email": "zoe@home.example", "email_verified": True}
        pupil.button("Continuer avec School").click()
        pupil.sees("n’admet que les comptes de son école")
        provider.claims["email"] = "zoe@school.example"
        pupil.open(f"/oauth?{urlencode(asked)}")
        pupil.button("Continuer avec School").click()
        pupil.sees("Ce n’est pas forcément votre vrai nom")
        pupil.field("Pseudo").fill("Zoe")
        pupil.button("Créer mon compte").click()
        pupil.sees("Jouer des parties en votre nom")
        pupil.check_page()
        pupil.button("Autoriser").click()
        pupil.page.wait_for_url(f"{provider.url}/app?code=*&state=mine")
        # Or it would ask the provider for an icon when that has gone.
        pupil.page.close()


def test_a_guest_is_told_how_to_keep_the_account(visit):
    guest = visit("/")
    guest.button("Sign in").click()
    guest.button("Create an account").click()
    guest.button("Play as a guest").click()
    guest.link("Choose a password to keep them").click()
    guest.field("New password").fill(PASSWORD)
    guest.button("Save the password").click()
    guest.sees("Light up the board")
    expect(guest.link("Choose a password to keep them")).to_have_count(0)
    name = guest.context.request.get("/api/account").json()["username"]
    visit(None).post("/api/account/login", username=name, password=PASSWORD)
