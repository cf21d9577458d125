"""Pairing the unpaid, ending early, shared ranks, and a press whose answer is lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import PHONE, new_name

HALL = {"system": "swiss", "clockTime": 15, "overTheBoard": True, "waitMinutes": 60}


@pytest.fixture
def organiser(visit):
    return visit(None, signed_in=True)


def hall(organiser, players, **terms):
    api = f"/api/tournament/{organiser.post('/api/tournament', **HALL | terms)['id']}"
    for player in players:
        player.post(f"{api}/join")
    organiser.open(api.removeprefix("/api"))
    return api


def results(organiser, *marks):
    rows = organiser.page.get_by_role("table", name="Pairings").locator("tbody tr")
    for index, mark in enumerate(marks):
        rows.nth(index).get_by_role("button", name=mark).click()


def test_ending_early_asks_whether_it_counts_and_the_answer_can_be_changed(organiser, visit, club):
    players = [club.person() for _ in range(4)]
    api = hall(organiser, players, nbRounds=3, trophy=new_name(), prizes=[20])
    reader = visit(api.removeprefix("/api"), locale="fr", **PHONE)
    organiser.button("Pair round 1").click()
    results(organiser, "1–0", "½–½")
    organiser.button("Pair round 2").wait_for()

    organiser.link("Edit").click()
    organiser.field("Rounds").fill("2")
    organiser.field("Reason, for the record").fill("The hall closes")
    organiser.button("Save").click()
    reader.sees("2 rondes au lieu de 3")

    organiser.button("End now").click()
    expect(organiser.page.get_by_role("radio", checked=True)).to_have_count(0)
    organiser.page.get_by_label("It does not count").check()
    organiser.check_page()
    organiser.page.locator("dialog .primary").click()
    reader.sees("ni vainqueur, ni prix, ni trophée")
    expect(reader.page.locator(".podium, .crowned")).to_have_count(0)
    expect(reader.button("Prix")).to_be_hidden()

    organiser.button("Make it count").click()
    organiser.page.locator("dialog .primary").click()
    reader.sees("remporte le titre")
    reader.sees("Le tournoi compte")
    reader.check_page()


def test_players_whom_nothing_separates_share_the_step_and_the_lot_is_shown(organiser, club):
    trophy = new_name()
    hall(organiser, [club.person() for _ in range(4)], nbRounds=1, trophy=trophy, playoff=False)
    organiser.button("Pair round 1").click()
    results(organiser, "½–½", "½–½")
    organiser.sees("Chosen by lot")
    expect(organiser.page.locator(".podium li > b")).to_have_text(["1"])
    expect(organiser.page.locator(".podium a small")).to_have_text([f"lot {n}" for n in "1234"])
    organiser.button("Standings").click()
    expect(organiser.page.locator(".lines td.no")).to_have_text(["1"] * 4)
    organiser.check_page()
    organiser.button("Crosstable").click()
    labels = ["1a", "1b", "1c", "1d"]
    expect(organiser.page.locator(".lines td.no")).to_have_text(labels)
    opponents = organiser.page.locator(".lines .mark small").all_inner_texts()
    assert sorted(opponent[1:] for opponent in opponents) == labels
    organiser.link(f"On the trophy: {trophy}").click()
    expect(organiser.page.locator(".plaque", has_text=trophy)).to_contain_text("by lot")


def test_every_way_of_pairing_warns_of_the_unpaid_whom_only_they_hear_of(organiser, visit, club):
    debtor, payers = visit(None, signed_in=True), [club.person() for _ in range(4)]
    api = hall(organiser, [debtor, *payers], nbRounds=3, entryFee=2, currency="$")
    for payer in payers:
        organiser.post(f"{api}/player/{payer.name}/fee", paid=True)
    debtor.open(api.removeprefix("/api"))
    debtor.sees("Pay the organiser $2")
    organiser.sees("4 of 5 have paid")

    def warns(button):
        organiser.button(button).click()
        expect(organiser.page.get_by_role("dialog")).to_contain_text("have not paid")

    for button in ("Start now", "Pair round 1"):
        warns(button)
        organiser.button("Close").click()
    warns("Pair round 1")
    organiser.page.locator("dialog .primary").click()
    results(organiser, "1–0", "1–0")
    for button in ("Pair round 2", "Pair by hand"):
        warns(button)
        organiser.button("Close").click()
    reader = visit(api.removeprefix("/api"))
    reader.sees("Absent")
    assert reader.page.get_by_text("not paid").count() == 0
    organiser.post(f"{api}/player/{debtor.name}/fee", paid=True)
    expect(debtor.page.get_by_text("Pay the organiser")).to_be_hidden()


def test_round_one_in_a_hall_waits_past_the_hour_for_the_organisers_word(organiser, club):
    hall(organiser, [club.person() for _ in range(4)], system="roundRobin", waitMinutes=0)
    organiser.sees("Round 1 starts at the organiser’s word")
    organiser.button("Pair round 1").click()
    organiser.sees("Round 1: 2 results to come")


def test_pressing_again_after_a_lost_answer_creates_one_tournament(organiser):
    def lose_the_answer(route):
        made.append(route.fetch().json()["id"])
        route.abort()

    made = []
    organiser.excuse("Failed to load resource")
    organiser.open("/tournament/new")
    organiser.page.route("**/api/tournament", lose_the_answer, times=1)
    organiser.button("Create the tournament").click()
    organiser.sees("The server cannot be reached")
    organiser.button("Create the tournament").click()
    organiser.page.locator(".hero").wait_for()
    assert organiser.page.url.endswith(made[0])

    organiser.open("/tournament/new")
    organiser.button("Create the tournament").click()
    organiser.page.locator(".hero").wait_for()
    assert not organiser.page.url.endswith(made[0])
