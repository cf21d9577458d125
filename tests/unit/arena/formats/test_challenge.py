from random import Random

from arena.challenge import OPEN_FOR_MS, Answer, Answered, Challenge, Challenged, Proposed
from arena.game.events import Player
from arena.tournament.events import Finished
from arena.tournament.steps import Lobby
from clocks.color import BLACK
from clocks.time_control import TimeControl


def challenge(*events):
    made = Challenge(Proposed("abcdefgh", "Ann", TimeControl(60_000), True, 30_000, 0))
    for event in (Challenged(Player("Ann", 1500), Player("Bob", 1500), BLACK, False), *events):
        made.apply(event)
    return made


def decide(challenge, now_ms):
    return challenge.decide(Lobby(now_ms, Random(0)))


def test_an_unanswered_challenge_expires():
    waiting = challenge()
    assert not decide(waiting, OPEN_FOR_MS - 1)
    assert waiting.reply("Bob", Answer.ACCEPTED, OPEN_FOR_MS) == []
    [finished] = decide(waiting, OPEN_FOR_MS)
    waiting.apply(finished)
    assert waiting.is_settled
    assert waiting.answer is Answer.CANCELED


def test_the_first_of_two_crossing_answers_holds():
    crossed = challenge(Answered(Answer.ACCEPTED, 5), Answered(Answer.CANCELED, 4))
    [board] = decide(crossed, 10)
    [pairing] = crossed.pair([board], 10).pairings
    game = pairing.game
    assert (game.id, game.white.name, game.abortable) == (crossed.game_id, "Bob", True)


def test_an_acceptance_that_crosses_the_expiry_starts_no_game():
    crossed = challenge(Answered(Answer.ACCEPTED, OPEN_FOR_MS - 1), Finished(None, OPEN_FOR_MS))
    assert crossed.answer is Answer.CANCELED
    assert not decide(crossed, OPEN_FOR_MS + 1)
