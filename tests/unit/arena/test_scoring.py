import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.formats.arena.scoring import Outcome, Reason, Sheet

OUTCOMES = {"W": Outcome.WIN, "D": Outcome.DRAW, "L": Outcome.LOSS}


def sheet_of(games, streakable=True):
    """Games such as "W D19 W14!": the outcome, its plies (40 by default) and "!" for berserk."""
    sheet = Sheet(streakable)
    for game in games.split():
        plies = int(game[1:].rstrip("!") or 40)
        sheet.add(OUTCOMES[game[0]], plies=plies, berserk="!" in game, opponent_rating=1500)
    return sheet


@pytest.mark.parametrize(
    ("games", "points", "last_reason"),
    [
        ("W D L", "210", "loss"),
        ("W W W W", "2244", "streakWin"),
        ("W W D", "222", "streakDraw"),
        ("W W D W", "2222", "win"),
        ("W W L W", "2202", "win"),
        ("D19", "0", "earlyDraw"),
        ("D20", "1", "draw"),
        ("W W D19", "220", "earlyDraw"),
        ("W W D19 W", "2202", "win"),
        ("D19 D", "00", "repeatedDraw"),
        ("D D59", "10", "repeatedDraw"),
        ("D D60", "11", "longDraw"),
        ("D D D", "100", "drawSinceLastWin"),
        ("D L D", "100", "drawSinceLastWin"),
        ("D W D", "121", "draw"),
        ("W13!", "2", "shortBerserkWin"),
        ("W14!", "3", "berserkWin"),
        ("W W W13!", "224", "shortBerserkStreakWin"),
        ("W W W14!", "225", "berserkStreakWin"),
        ("L! D!", "01", "draw"),
    ],
)
def test_each_game_scores_by_the_rules_and_says_why(games, points, last_reason):
    sheet = sheet_of(games)
    assert (sheet.digits[::-1], sheet.scores[-1].reason) == (points, last_reason)


def test_without_streaks_nothing_is_doubled():
    sheet = sheet_of("W W W! D W W", streakable=False)
    assert (sheet.digits[::-1], sheet.on_fire) == ("223122", False)


def test_a_player_is_warned_of_a_draw_that_would_score_nothing():
    warning = sheet_of("D").preview_draw(40)
    assert (warning.points, warning.reason.text) == (0, "second draw in a row")


def test_every_reason_has_words_of_its_own():
    assert len({reason.text for reason in Reason}) == len(Reason)


def test_performance_is_rounded_half_up_after_every_game():
    sheet = Sheet()
    seen = [sheet.performance]
    for outcome, rating in [("W", 1500), ("D", 2001), ("L", 2500)]:
        sheet.add(OUTCOMES[outcome], plies=40, berserk=False, opponent_rating=rating)
        seen.append(sheet.performance)
    assert seen == [None, 2000, 2001, 2001]


@settings(max_examples=150)
@given(st.lists(st.tuples(st.sampled_from("WDL"), st.integers(0, 80), st.booleans()), min_size=8))
def test_any_sheet_agrees_with_the_rules_read_off_its_history(games):
    sheet, history = Sheet(), ""
    for letter, plies, berserk in games:
        factor = 2 if history.endswith("WW") else 1
        draw_scores = plies >= 20 and (plies >= 60 or "D" not in history.rpartition("W")[2])
        worth = {"W": 2 * factor + (berserk and plies >= 14), "D": factor * draw_scores, "L": 0}
        assert sheet.on_fire == (factor == 2)
        assert sheet.preview_draw(plies).points == worth["D"]
        score = sheet.add(OUTCOMES[letter], plies=plies, berserk=berserk, opponent_rating=1500)
        assert score.points == worth[letter]
        assert 1000 <= sheet.performance <= 2000
        history += letter
    assert sheet.total == sum(map(int, sheet.digits))
