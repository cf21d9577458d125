from random import Random

from arena.formats import open_tournament
from arena.formats.challenge import OPEN_FOR_MS, Answer, Answered, Challenged
from arena.game.events import Player
from arena.tournament.events import Created, Finished
from arena.tournament.settings import System, TournamentSettings
from arena.tournament.steps import Lobby
from clocks.color import BLACK
from clocks.time_control import TimeControl


def challenge(*events):
    settings = TournamentSettings("Game", TimeControl(60_000), 0, 30_000, System.CHALLENGE)
    terms = Challenged(Player("Ann", 1500), Player("Bob", 1500), BLACK, by_lot=False)
    return open_tournament(Created("abcdefgh", "Ann", settings, 0), [terms, *events])


def decide(tournament, now_ms):
    return tournament.decide(Lobby(now_ms, Random(0)))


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
    _, board = decide(crossed, 10)
    [pairing] = crossed.pair([board], 10).pairings
    game = pairing.game
    assert (game.id, game.white.name, game.abortable) == (crossed.game_id, "Bob", True)


def test_an_acceptance_that_crosses_the_expiry_starts_no_game():
    crossed = challenge(Answered(Answer.ACCEPTED, OPEN_FOR_MS - 1), Finished(None, OPEN_FOR_MS))
    assert crossed.answer is Answer.CANCELED
    assert not decide(crossed, OPEN_FOR_MS + 1)
