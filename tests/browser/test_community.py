"""A school's site, from nothing to a ban and a deletion."""

import json
import re

from playwright.sync_api import expect

from tests.browser.visitors import PASSWORD, PHONE, Sparring
from tests.support.club import Club
from tests.support.traces import traces

LOGO = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 1H1V0"/></svg>'


def confirm(visitor, name):
    visitor.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()
    expect(visitor.page.get_by_role("dialog")).to_have_count(0)


def test_a_school_sets_up_its_site_invites_pupils_bans_one_and_forgets_another(own_server, visit):
    site = own_server.url
    admin = visit(re.search(r"/sign-in/\w+", own_server.output)[0], site=site)
    admin.field("The site’s name").fill("École Marie Curie")
    admin.field("Logo").set_input_files(
        {"name": "logo.svg", "mimeType": "image/svg+xml", "buffer": LOGO}
    )
    admin.button("Remove the logo").wait_for()
    admin.field("Welcome on the home page").fill("Thursdays, room 12")
    admin.field("House rules").fill("Be kind.")
    admin.field("Who may sign up").select_option("invite")
    admin.page.get_by_label("Members only").check()
    admin.field("Who may create tournaments").select_option("staff")
    admin.check_page()
    admin.button("Save the settings").click()
    admin.button("Make a link").click()
    invitation = admin.page.get_by_role("textbox", name="Invitation link").input_value()
    event = admin.post(
        "/api/tournament",
        name="Autumn cup",
        clockTime=5,
        minutes=30,
        waitMinutes=0,
        firstMoveSeconds=60,
    )["id"]

    pupil = visit(f"/tournament/{event}", site=site, locale="fr-FR", **PHONE)
    pupil.sees("Ce site est réservé à ses membres.")
    assert not re.search("Autumn|Thursdays", pupil.page.content())
    pupil.check_page()
    pupil.open(invitation)
    pupil.field("Pseudo").fill("Zoe5B")
    pupil.field("Mot de passe").fill(PASSWORD)
    pupil.button("Créer mon compte").click()
    pupil.sees("Thursdays, room 12")
    pupil.sees("Tournois officiels")
    expect(pupil.link("Nouveau tournoi")).to_have_count(0)
    pupil.check_page()

    with Club(own_server) as club:
        bully, teacher = club.person(), club.person()
        csv = "name,username\nZoé Quarrington,Zoe5B\n"
        assert admin.context.request.post("/api/roster/import?link=true", data=csv).ok
        pupil.page.get_by_text("Autumn cup").click()
        pupil.page.get_by_role("button", name="Rejoindre").click()
        game = Sparring(pupil, bully, event)
        game.play("e2e4 e7e5", by=pupil.tap)
        bully.post(f"/api/tournament/{event}/chat", text="You are hopeless")
        bully.post(f"/api/tournament/{event}/withdraw")
        bully.post(f"/api/board/game/{game.id}/resign")
        pupil.button("Signaler").wait_for()
        pupil.open(f"/tournament/{event}")
        pupil.button("Signaler").click()
        pupil.field("Ce qui s’est passé").fill("Il m’insulte")
        pupil.check_page()
        confirm(pupil, "Envoyer le signalement")

        admin.open("/admin/roles")
        admin.field("Username").fill(teacher.name)
        admin.button("Appoint").click()
        admin.sees(teacher.name)
        link = admin.post(f"/api/user/{teacher.name}/reset-password")["signInPath"]
        moderator = visit(link, site=site, **PHONE)
        moderator.field("New password").fill(PASSWORD)
        moderator.button("Save the password").click()
        moderator.sees("Thursdays, room 12")
        moderator.link("Admin").click()
        moderator.sees("You are hopeless")
        moderator.check_page()
        insult = pupil.page.get_by_text("You are hopeless")
        expect(insult).to_have_count(1)
        moderator.button("Ban").click()
        moderator.field("Reason").fill("Insults")
        confirm(moderator, "Ban")
        moderator.sees("No report here.")
        assert bully.http.get("/api/account").status_code == 401
        expect(insult).to_have_count(0)
        moderator.link("Audit log").click()
        moderator.sees("Insults")
        moderator.check_page()
        moderator.link(bully.name.lower()).click()
        moderator.button("Lift the ban").click()
        moderator.button("Ban").wait_for()
        expect(insult).to_have_count(1)
        moderator.check_page()

        pupil.open("/account")
        with pupil.page.expect_download() as download:
            pupil.link("Télécharger mes données").click()
        [member] = json.loads(download.value.path().read_bytes())["records"]["members"]
        assert member["full_name"] == "Zoé Quarrington" and traces(own_server, "Quarrington")
        pupil.button("Supprimer mon compte").click()
        pupil.field("Saisissez Zoe5B pour confirmer").fill("zoe5b")
        confirm(pupil, "Supprimer mon compte")
        pupil.sees("Ce site est réservé à ses membres.")
        assert traces(own_server, "Quarrington", "Zoe5B") == []
        admin.open(f"/tournament/{event}")
        admin.sees(re.compile("anonymous-"))


def test_an_open_page_shows_the_door_when_the_site_closes(own_server, visit):
    with Club(own_server) as club:
        visitor = visit(None, site=own_server.url)
        visitor.excuse("401")
        visitor.excuse("WebSocket connection")
        with visitor.page.expect_websocket() as opening:
            visitor.open("/rules")
        opening.value.wait_for_event("framereceived")
        club.admin().post("/api/site", membersOnly=True)
        visitor.sees("This site is for its members.")
