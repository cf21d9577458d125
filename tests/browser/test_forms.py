"""What the organiser's form shows is what the server then holds, and shows again."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import new_name

SHOWN = """form => Object.fromEntries([...form.querySelectorAll('[name]')].map(
  field => [field.name, field.type === 'checkbox' ? field.checked : field.value]))"""
SHARED = {
    "name": "Spring open", "description": "Bring a pen", "clockTime": "7", "clockIncrement": "4",
    "password": "sesame", "private": False, "conditions.allowList": "ann\nbob",
    "conditions.minRating.rating": "1200", "conditions.maxRating.rating": "1900",
    "conditions.bots": False, "hasChat": False, "firstMoveSeconds": "45",
}  # fmt: skip
ROUNDS = {
    "conditions.membersOnly": False, "entryFee": "3.5", "ratingPrize": "4", "currency": "",
    "sharePrizes": False, "trophy": "The shield", "playoffTwo": "2x5+3",
    "playoffThree": "2x3+2,5/4+3", "playoffFour": "2x1+1",
}  # fmt: skip
OWN = {
    "arena": {"minutes": "75", "pairBy": "rank", "berserkable": False, "streakable": False},
    "swiss": ROUNDS | {"nbRounds": "5", "maxByes": "2"},
    "roundRobin": ROUNDS | {"gamesPerPairing": "4"},
    "knockout": {"draw": "seed", "thirdPlace": True, "prequalified": "ann:2", "byes": "bob"},
}


class Form:
    def __init__(self, organiser, path):
        self.organiser, self.page = organiser, organiser.page
        self.page.goto(path)
        self.unfold()

    def unfold(self):
        self.field("name").wait_for()
        self.page.locator("details").evaluate_all("all => all.forEach(one => one.open = true)")

    def field(self, name):
        return self.page.locator(f"main form [name='{name}']")

    def enter(self, **values):
        for name, value in values.items():
            if isinstance(value, bool):
                self.field(name).set_checked(value)
            elif self.field(name).evaluate("field => field.tagName") == "SELECT":
                self.field(name).select_option(value)
            else:
                self.field(name).fill(value)

    def shown(self):
        return self.page.locator("main form").evaluate(SHOWN)

    def save(self):
        """Gives the tournament as the server has it."""
        self.page.locator("main form [type=submit]").click()
        self.page.locator(".hero").wait_for()
        self.id = self.page.url.rpartition("/")[2]
        return self.page.request.get(f"/api/tournament/{self.id}").json()

    def again(self):
        return Form(self.organiser, f"/tournament/{self.id}/edit")


@pytest.fixture
def organiser(visit):
    return visit(None, signed_in=True)


def editing(organiser, **settings):
    usual = {"clockTime": 10, "minutes": 30, "waitMinutes": 60}
    made = organiser.post("/api/tournament", **usual | settings)
    return Form(organiser, f"/tournament/{made['id']}/edit")


@pytest.mark.parametrize("system", OWN)
def test_every_field_comes_back_as_it_was_shown_after_a_creation_and_an_edit(system, organiser):
    form = Form(organiser, f"/tournament/new?system={system}")
    form.enter(waitMinutes="")
    usual = form.shown()
    form.enter(**SHARED | OWN[system])
    shown = form.shown()
    assert shown.items() >= (SHARED | OWN[system]).items()
    form.save()
    form = form.again()
    assert form.shown() == shown

    form.enter(**{name: usual[name] for name in SHARED | OWN[system]} | {"name": new_name()})
    shown = form.shown()
    form.save()
    automatic = {"firstMoveSeconds": "21" if system == "arena" else "120"}
    assert form.again().shown() == shown | automatic


def test_an_edit_saves_the_armageddon_clock_that_it_shows(organiser):
    form = editing(organiser)
    form.enter(armageddon=True)
    clock = form.save()["clock"]
    assert (clock["initial"], clock["blackInitial"], clock["increment"]) == (600, 480, 0)
    form = editing(organiser, armageddon=True, clockTime=5, blackClockTime=2)
    form.enter(clockTime="4")
    clock = form.save()["clock"]
    assert (clock["initial"], clock["blackInitial"]) == (240, 120)


def test_a_tournament_in_play_can_be_saved_as_it_is_shown(organiser):
    form = editing(organiser, armageddon=True, clockTime=5, blackClockTime=2, waitMinutes=0)
    organiser.page.goto(organiser.page.url.removesuffix("/edit"))
    organiser.sees("Time left")
    organiser.link("Edit").click()
    form.enter(minutes="40")
    saved = form.save()
    assert (saved["minutes"], saved["clock"]["blackInitial"]) == (40, 120)
    organiser.post(f"/api/tournament/{form.id}/terminate")


def test_a_prize_of_zero_keeps_its_place(organiser):
    form = Form(organiser, "/tournament/new?system=swiss")
    organiser.field("Prize for place 2").fill("0")
    assert form.save()["prizes"] == [20, 0, 5]
    form.again()
    expect(organiser.field("Prize for place 3")).to_have_value("5")
    refusal = organiser.page.request.post(f"/api/tournament/{form.id}", data={"prizes": [5, 0, 20]})
    assert "no place may win more" in refusal.json()["error"]


def test_a_preset_keeps_the_prequalified_and_does_not_bring_back_what_was_cleared(visit):
    organiser = visit(None, signed_in=True, locale="fr")
    form = Form(organiser, "/tournament/new?system=knockout")
    form.enter(name="Coupe", prequalified="ann", byes="bob", thirdPlace=True)
    organiser.button("Coupe Armageddon").click()
    expect(form.field("blackClockTime")).to_be_visible()
    form.enter(name="")
    organiser.button("Matchs rapides").click()
    expect(form.field("clockTime")).to_have_count(0)
    expect(form.field("prequalified")).to_be_visible()
    saved = form.save()
    assert (saved["prequalified"], saved["byes"], saved["thirdPlace"]) == (["ann"], ["bob"], True)
    assert (saved["fullName"], saved["ladder"]) == ("Soirée d’échecs", "2x10+5,2x3+2,5/4+3")


def test_an_entry_code_hides_the_event_and_loses_the_spaces_around_it(organiser, club):
    form = Form(organiser, "/tournament/new")
    form.enter(password="sesame ")
    expect(form.field("private")).to_be_checked()
    saved = form.save()
    assert (saved["private"], saved["organiser"]["password"]) == (True, "sesame")
    assert club.visitor().http.get(f"/api/tournament/{form.id}").status_code == 404
    club.person().post(f"/api/tournament/{form.id}/join", password="sesame")
