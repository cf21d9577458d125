from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from arena.errors import Refused
from arena.formats import open_tournament
from arena.formats.arena.options import ArenaOptions
from arena.formats.arena.teams import rank_teams, team_row
from arena.game.events import GameResult, Player, Status
from arena.pgn.recount import recount
from arena.tournament import control, entry_desk
from arena.tournament.events import Created, Started
from arena.tournament.settings import Battle, TournamentSettings
from arena.tournament.steps import Board, Lobby, Work
from clocks.color import BLACK, WHITE
from clocks.time_control import TimeControl


def battle_of(*, leaders=2, **sizes):
    battle = Battle({team: team.upper() for team in sizes}, leaders)
    settings = TournamentSettings(
        "Derby", TimeControl(180_000, 0), 0, 20_000, "arena", ArenaOptions(), battle=battle
    )
    tournament = open_tournament(Created("abcdefgh", "host", settings, 0))
    for team, size in sizes.items():
        for n in range(size):
            store(
                tournament,
                entry_desk.join(tournament, Player(f"{team}{n}", 1500 + 10 * n, team=team), 0),
            )
    return tournament


def store(tournament, events):
    for event in events:
        tournament.apply(event)


def play(tournament, *, minutes, after_each=lambda: None):
    """Everyone is always ready, and each game lasts 30 s."""
    rng = Random(1)
    for now_ms in range(0, minutes * 60_000, 2_000):
        for id, record in list(tournament.in_play.items()):
            if now_ms - record.created.at_ms >= 30_000:
                winner = rng.choice([WHITE, BLACK])
                tournament.apply(GameResult(id, Status.RESIGN, winner, 40, now_ms))
                after_each()
        lobby = Lobby(now_ms, rng, streaming_ms=lambda name: 0)
        steps = tournament.decide(lobby)
        if isinstance(steps, Work):
            steps = steps.then(steps.run(), lobby)
        store(tournament, [step for step in steps if isinstance(step, Started)])
        if boards := [step for step in steps if isinstance(step, Board)]:
            tournament.apply(tournament.pair(boards, now_ms))
    return [record.created for record in tournament.games.values()]


def with_teams(tournament, *teams, leaders=2):
    battle = Battle({team: team.upper() for team in teams}, leaders)
    return control.edit(tournament, replace(tournament.settings, battle=battle), 0)


@pytest.mark.parametrize(("few", "many"), [(1, 5), (2, 20)])
def test_play_goes_on_between_uneven_teams_and_the_large_one_takes_turns(few, many):
    tournament = battle_of(a=few, b=many)
    games = play(tournament, minutes=20)
    assert all(game.white.team != game.black.team for game in games)
    assert len(games) >= few * 30
    played = Counter(player.name for game in games for player in (game.white, game.black))
    turns = [played[f"b{n}"] for n in range(many)]
    assert max(turns) - min(turns) <= 1


@pytest.mark.parametrize(("start_comes_first", "team"), [(True, "a"), (False, "b")])
def test_a_change_of_team_at_the_instant_of_the_start_never_pairs_team_mates(
    start_comes_first, team
):
    tournament = battle_of(a=2, b=2)
    change = entry_desk.join(tournament, Player("a0", 1500, team="b"), 0)
    if start_comes_first:
        play(tournament, minutes=1)
    store(tournament, change)
    games = play(tournament, minutes=3)
    teams = {name: entrant.player.team for name, entrant in tournament.entrants.items()}
    assert teams["a0"] == team
    assert games
    assert all(teams[game.white.name] != teams[game.black.name] for game in games)
    assert {row.team: row.players for row in tournament.format.battle.ranked_teams()} == Counter(
        teams.values()
    )


def test_pausing_does_not_free_a_player_from_their_team():
    tournament = battle_of(a=1, b=1)
    tournament.apply(Started(0))
    store(tournament, entry_desk.withdraw(tournament, "a0", 1))
    with pytest.raises(Refused, match="stays in the team a"):
        tournament.format.battle.require_team("a0", "b")


def test_the_kept_team_standings_always_equal_a_recount():
    tournament = battle_of(a=5, b=4, c=1, d=0)

    def compare():
        squads = {team: [] for team in "abcd"}
        for name in tournament.format.standings.names():
            squads[tournament.entrants[name].player.team].append(
                tournament.format.standings.merit(name)
            )
        leaders = tournament.format.battle.lineup.leaders
        rows = (team_row(team, squad, leaders) for team, squad in squads.items())
        assert tournament.format.battle.ranked_teams() == rank_teams(rows)

    play(tournament, minutes=5, after_each=compare)
    assert tournament.format.battle.ranked_teams()[0].score > 0
    store(
        tournament, control.remove(tournament, tournament.ranked(0, 1)[0], 1, by="host", reason="")
    )
    compare()
    store(tournament, with_teams(tournament, *"abcd", leaders=1))
    compare()


def test_a_tie_goes_to_the_leaders_performances_and_an_empty_team_is_last():
    tournament = battle_of(a=0, b=2, c=3)
    rows = tournament.format.battle.ranked_teams()
    assert [(row.team, row.performance) for row in rows] == [("c", 3030), ("b", 3010), ("a", 0)]


def test_a_team_dropped_before_the_start_takes_its_players_even_one_who_was_just_joining():
    tournament = battle_of(a=1, b=1, c=1)
    late = entry_desk.join(tournament, Player("c1", 1500, team="c"), 0)
    store(tournament, [*with_teams(tournament, "a", "b"), *late])
    assert set(tournament.entrants) == set(tournament.ranked(0, 9)) == {"a0", "b0"}


def test_a_team_with_players_stays_once_started_even_if_the_edit_was_just_in_time():
    tournament = battle_of(a=1, b=1, c=1)
    store(tournament, [Started(0), *with_teams(tournament, "a", "b")])
    assert set(tournament.format.battle.lineup.teams) == {"a", "b", "c"}
    with pytest.raises(Refused, match="the team c has players"):
        with_teams(tournament, "a", "b")


def test_games_that_name_no_team_give_no_team_standings():
    assert recount('[White "Ann"]\n[Black "Bo"]\n[Result "1-0"]\n\n1-0').ranked_teams(5) == []
