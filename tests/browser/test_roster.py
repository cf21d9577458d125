import json
import re

from playwright.sync_api import expect

from tests.browser.visitors import PHONE, new_name
from tests.support.servers import flambeau


def spreadsheet(*rows):
    text = "\n".join(["Nom;Cote club;Cote FQE lente;Payé", *rows])
    return {"name": "club.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}


def test_an_admin_goes_from_a_spreadsheet_to_cards_that_sign_members_in(own_server, visit):
    # A server has one roster, and the cards are made for all of it.
    folder, site = own_server.data_dir, own_server.url
    made = flambeau("user", "add", new_name(), "--admin", "--data-dir", folder, "--json")
    link = json.loads(made.stdout)["signInPath"]
    admin = visit(link, site=site, **PHONE)
    page = admin.page
    admin.link("Roster").tap()
    admin.field("Roster file").set_input_files(spreadsheet("Zoé Lefèvre;17OO;;oui"))
    admin.sees("Row 2, column B (Cote club)")
    expect(admin.button("Import")).to_be_disabled()
    page.get_by_text("FR", exact=True).tap()
    admin.sees("n’est pas une cote")
    # A second tap so soon would be half of a double tap, which the page ignores.
    page.get_by_role("button", name="English").press("Enter")

    unknown = spreadsheet() | {"buffer": b"Name,DWZ,Dues\nIda Berg,1745,10"}
    admin.field("Roster file").set_input_files(unknown)
    admin.sees("may hold ratings")
    expect(admin.field("Column A (Name)")).to_have_value("name")
    admin.field("Column B (DWZ)").select_option(label="Assigned rating")
    admin.field("Column C (Dues)").select_option(label="Has paid")
    page.get_by_label("These are new payments").check()
    expect(page.get_by_role("row", name="Ida Berg")).to_contain_text("1745 AssignedYesYes")
    admin.check_page()

    others = [f"Reserve Player{letter};1500;;oui" for letter in "ABCDEFGH"]
    admin.field("Roster file").set_input_files(spreadsheet("Zoé Lefèvre;;1820;non", *others))
    admin.sees("9 new accounts")
    zoe = page.get_by_role("row", name="Zoé Lefèvre")
    expect(zoe).to_contain_text("1720 Federation slow")
    admin.check_page()
    admin.button("Import").tap()
    with page.expect_response("**/api/roster/member/*"):
        admin.field("Zoé Lefèvre has paid").check()
    zoe.get_by_role("button").tap()
    admin.field("Override the rating").fill("1900")
    admin.field("Reason").fill("Won the last three opens")
    admin.button("Save").tap()
    expect(zoe).to_contain_text("1900 Override")
    expect(admin.field("Zoé Lefèvre has paid")).to_be_checked()
    admin.check_page()

    admin.button("Make sign-in cards").tap()
    cards = page.locator(".sign-in-card")
    code = cards.filter(has_text="Zoé Lefèvre").locator("code").inner_text()
    expect(cards.last.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    admin.check_page()
    for paper in ("A4", "Letter"):
        sheets = re.findall(rb"/Type /Page\b", page.pdf(format=paper))
        assert len(sheets) == -(-cards.count() // 8)

    member = visit(f"/sign-in/{code}", site=site, locale="fr", color_scheme="dark")
    expect(member.link("Votre compte : ZoeLefevre")).to_be_visible()
    expect(member.link("Membres")).to_be_hidden()
    member.page.goto(link)
    member.sees("Votre session est ouverte en tant que ZoeLefevre")
    member.check_page()
    member.excuse("401")
    member.button("Se connecter avec ce lien").click()
    member.sees("Ce lien de connexion ne fonctionne plus")
    member.check_page()
