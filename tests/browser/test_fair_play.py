"""A planted cheat is found, undone and restored; and a streamer's overlay."""

from playwright.sync_api import expect

from tests.browser.visitors import PHONE
from tests.support.planted import EVERY_MOVE, HONEST, play_league


def test_a_planted_cheat_is_found_by_the_review_undone_and_restored(visit, club):
    organiser = visit(None, signed_in=True)
    club.admin().post(f"/api/user/{organiser.name}/role", role="arbiter")
    id, (cheat, *_) = play_league(club, organiser, [EVERY_MOVE, *[HONEST] * 3], plies=44)
    reader = visit(f"/tournament/{id}", locale="fr", **PHONE)
    reader.sees(cheat)
    organiser.open(f"/tournament/{id}")
    organiser.link("Review this event").click()
    organiser.button("Start the review").click()
    expect(organiser.page.get_by_text("6 of 6 games reviewed")).to_be_visible(timeout=150_000)
    first = organiser.page.locator(".suspects > li").first
    expect(first).to_contain_text(cheat)
    organiser.check_page()

    first.get_by_role("button", name="Engine’s move").click()
    organiser.page.locator(".judged a").first.wait_for()
    organiser.check_page()
    organiser.page.locator(".judged a").first.click()
    organiser.page.locator(".moves button").first.wait_for()
    organiser.page.go_back()

    first.get_by_role("button", name="Disqualify for cheating").click()
    organiser.sees("Podium afterwards")
    organiser.page.set_viewport_size(PHONE["viewport"])
    organiser.check_page()
    organiser.field("Reason, for the record").fill("An engine")
    organiser.button(f"Disqualify {cheat}").click()
    reader.sees(f"Disqualification de {cheat}")
    expect(reader.page.locator(".podium")).not_to_contain_text(cheat)

    first.get_by_role("button", name="Undo").click()
    organiser.field("Reason, for the record").fill("They explained")
    organiser.button(f"Reinstate {cheat}").click()
    reader.sees(f"Réintégration de {cheat}")
    assert organiser.context.request.get(f"/api/tournament/{id}").json()["nbPlayers"] == 4


def test_the_overlay_is_transparent_and_waits_for_the_delay(visit, club):
    game = club.game(spectatorDelay=600)
    game.play("e2e4")
    streamer = visit(f"/tournament/{game.tournament}/overlay")
    expect(streamer.page.locator(".overlay piece")).not_to_have_count(0)
    streamer.sees(game.white_person.name)
    expect(streamer.page.locator("square.last-move")).to_have_count(0)
    for part in ("html", "body"):
        expect(streamer.page.locator(part)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    streamer.check_page()
    game.black.send("resign", game=game.id)
    expect(streamer.page.locator("square.last-move")).to_have_count(2)
