"""One short path in a second engine. Playwright cannot drive a stock Firefox, so Selenium does."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

from app.platform.programs import find_or_install
from tests.browser.visitors import PASSWORD, PATIENCE_MS, new_name
from tests.support.servers import wait_until


@pytest.fixture
def firefox(bundle):
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("no Firefox: run `sudo apt install firefox-esr`, or set FIREFOX to its path")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    options.set_preference("intl.accept_languages", "en")
    options.set_preference("ui.prefersReducedMotion", 1)
    service = webdriver.FirefoxService(str(find_or_install("geckodriver", "geckodriver")))
    with webdriver.Firefox(options, service) as driver:
        driver.implicitly_wait(PATIENCE_MS / 1000)
        yield driver


def click_square(firefox, square):
    board = firefox.find_element(By.CSS_SELECTOR, ".game cg-board")
    side = board.size["width"] / 8 * (1 if is_white(firefox) else -1)
    x, y = ord(square[0]) - ord("a") - 3.5, 4.5 - int(square[1])
    webdriver.ActionChains(firefox, 0).move_to_element_with_offset(
        board, x * side, y * side
    ).click().perform()


def is_white(firefox):
    return "orientation-white" in firefox.find_element(
        By.CSS_SELECTOR, ".game .cg-wrap"
    ).get_attribute("class")


def shown_moves(firefox):
    return firefox.execute_script(
        "return [...document.querySelectorAll('.moves button')].map(move => move.textContent)"
    )


def test_a_newcomer_signs_up_joins_and_plays_to_mate_in_firefox(firefox, club):
    tournament, opponent = club.person().create(), club.person().socket()
    firefox.get(f"{club.server.url}/tournament/{tournament}")
    firefox.find_element(By.XPATH, "//button[normalize-space()='Join']").click()
    firefox.find_element(By.NAME, "username").send_keys(new_name())
    firefox.find_element(By.NAME, "password").send_keys(PASSWORD + webdriver.Keys.ENTER)
    opponent.send("join", tournament=tournament)
    game, moves_first = opponent.expect("gameStart")["game"], is_white(firefox)
    for ply, uci in enumerate(["f2f3", "e7e5", "g2g4", "d8h4"], 1):
        if ply % 2 == moves_first:
            click_square(firefox, uci[:2])
            click_square(firefox, uci[2:])
        else:
            opponent.send("move", game=game, uci=uci, ply=ply)
        assert opponent.expect("move", ply=ply)["uci"] == uci
        wait_until(lambda ply=ply: len(shown_moves(firefox)) == ply, "the move to show")
    assert shown_moves(firefox) == ["f3", "e5", "g4", "Qh4#"]
    assert firefox.find_element(By.XPATH, "//main//*[contains(text(), 'Checkmate')]")
