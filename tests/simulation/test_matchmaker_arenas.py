"""Whole arenas on a fake clock."""

from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise
from random import Random

import pytest

from pairing.matchmaker import RECENT_OPPONENTS, Seeker, match_players


class Arena:
    def __init__(self, players, game_ms, seed=0):
        self.players = {player.name: player for player in players}
        self.ready_at = dict.fromkeys(self.players, 0)
        self.game_ms = game_ms
        self.rng = Random(seed)
        self.now = 0
        self.waves = []
        self.overtaken = []  # who was left waiting while a team-mate who came later started

    def run(self, games):
        teams = Counter(player.team for player in self.players.values() if player.team)
        while sum(map(len, self.waves)) < games:
            assert self.now < 86_400_000, "the arena has stalled"
            seekers = [
                replace(self.players[name], waited_ms=self.now - since)
                for name, since in self.ready_at.items()
                if since <= self.now
            ]
            pairs = match_players(
                seekers,
                active=len(self.players),
                rng=self.rng,
                first_wave=self.now == 0,
                active_by_team=teams,
            ).pairs
            self.note_overtaking(seekers, {name for pair in pairs for name in pair})
            for white, black in pairs:
                self.start(white, black)
            if pairs:
                self.waves.append(pairs)
            self.now += 1000
        return self

    def note_overtaking(self, seekers, started):
        for starter in (s for s in seekers if s.team and s.name in started):
            self.overtaken += [
                s
                for s in seekers
                if s.team == starter.team
                and s.name not in started
                and s.waited_ms > starter.waited_ms
            ]

    def start(self, white, black):
        end = self.now + self.game_ms(self.rng)
        for name, color, opponent in ((white, "w", black), (black, "b", white)):
            player = self.players[name]
            opponents = (*player.opponents, opponent)[-RECENT_OPPONENTS:]
            self.players[name] = replace(player, colors=player.colors + color, opponents=opponents)
            self.ready_at[name] = end


def field(size, team=None):
    rng = Random(size)
    return [Seeker(f"{team}{n}", round(rng.gauss(1600, 300)), 0, team=team) for n in range(size)]


def longest_run(colors):
    return max(len(list(run)) for _, run in groupby(colors))


@pytest.mark.parametrize("size", [3, 5, 7, 13])
@pytest.mark.parametrize("game_ms", [1000, 30_000])
def test_nobody_sits_out_twice_running_when_all_finish_together(size, game_ms):
    players = [*field(size - 1), Seeker("beginner", 400, 0)]
    arena = Arena(players, lambda _: game_ms).run(games=20 * size)
    sat_out = [arena.players.keys() - {name for pair in w for name in pair} for w in arena.waves]
    assert all(len(names) == 1 for names in sat_out)
    assert all(before != after for before, after in pairwise(sat_out))


def test_colours_stay_balanced_over_fifty_games_each_with_forfeits_and_pauses():
    def away_ms(rng):
        return rng.choices([2000, rng.randrange(10_000, 40_000), 200_000], [10, 88, 2])[0]

    arena = Arena(field(200), away_ms).run(games=5000)
    for player in arena.players.values():
        assert longest_run(player.colors) <= 3
        assert abs(player.colors.count("w") - player.colors.count("b")) <= 4


def test_two_players_alternate_colours_for_ever():
    arena = Arena(field(2), lambda _: 5000).run(games=30)
    assert all(longest_run(player.colors) == 1 for player in arena.players.values())


@pytest.mark.parametrize(("few", "many"), [(1, 2), (1, 5), (2, 3), (2, 20)])
def test_play_goes_on_between_unequal_teams_and_the_large_one_takes_turns(few, many):
    players = field(few, "small") + field(many, "large")
    arena = Arena(players, lambda rng: rng.randrange(20_000, 40_000)).run(games=10 * many)
    assert all(s.colors[-3:] in ("www", "bbb") for s in arena.overtaken if s.team == "large")
    assert all(len(player.colors) >= 9 for player in arena.players.values())
    assert arena.now < 1.25 * 30_000 * 10 * many / few
