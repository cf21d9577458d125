"""The arena: whoever is ready is paired, again and again, until the countdown reaches zero."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from arena.errors import bad
from arena.formats.arena.battle import TeamBattle
from arena.formats.arena.events import Extended
from arena.formats.arena.options import ArenaOptions, PairBy
from arena.formats.arena.scoring import Score
from arena.formats.arena.standings import Standings
from arena.formats.arena.turns import Turns
from arena.game.events import GameResult, Status
from arena.tournament.events import (
    Disqualified,
    Edited,
    Fact,
    Finished,
    Joined,
    Paired,
    Reinstated,
    Reseeded,
    Ruled,
    TournamentEvent,
    Withdrew,
)
from arena.tournament.format import Format
from arena.tournament.records import Entrant, GameRecord
from arena.tournament.settings import TournamentSettings
from arena.tournament.steps import Board, Lobby, Step, Waiting, Work
from arena.tournament.tournament import Tournament
from clocks.handicap import handicapped
from pairing.matchmaker import RECENT_OPPONENTS, Matching, Seeker, match_players, rank_as_rating

#: A result stamped just before zero has this long to reach the log before the winner is named.
LAST_RESULTS_MS = 300
#: `ready` may overtake the end of its game by this much, since nodes' clocks differ a little.
_READY_SLACK_MS = 200
#: Play goes on without a new rating that takes longer than this, as when SQL is away.
_RATING_WAIT_MS = 500
_LEADERS_WHO_WAIT = 7
_PAUSES_LAPSE_MS = 20 * 60_000


class Arena(Format):
    # An arena has room for all, and thousands may come and go in a second.
    unordered = (Joined, Withdrew, Reseeded, Paired)

    def __init__(self, tournament: Tournament) -> None:
        super().__init__(tournament)
        self.battle = TeamBattle(tournament) if tournament.settings.battle else None
        self.standings = Standings(streakable=self.options.streakable)
        self.scores: dict[str, tuple[Score, Score]] = {}
        self._idle: dict[str, Entrant] = {}
        self._past_zero: list[tuple[GameRecord, GameResult]] = []
        self._extended = Extended(0, 0)
        self._turns = Turns()
        self._pauses: dict[str, tuple[int, int]] = {}

    @property
    def options(self) -> ArenaOptions:
        options: ArenaOptions = self.tournament.settings.options
        return options

    @property
    def ends_ms(self) -> int:
        """Zero on the countdown: a game counts if it ends before this."""
        planned_ms = self.tournament.starts_ms + self.options.duration_ms + self._extended.added_ms
        return (
            planned_ms
            if self.tournament.end_called_ms is None
            else min(planned_ms, self.tournament.end_called_ms)
        )

    @property
    def pairings_close_ms(self) -> int:
        usual_ms = max(30_000, min(self.tournament.settings.time_control.initial_ms // 2, 120_000))
        return self.ends_ms - min(usual_ms, self.options.duration_ms // 10)

    def ranked(self, start: int, stop: int) -> list[str]:
        return self.standings.names(start, stop)

    def rank(self, name: str) -> int:
        return self.standings.rank(name)

    def score(self, name: str) -> int:
        return self.standings.sheet(name).total

    # Decisions.

    def direct(self, lobby: Lobby) -> Sequence[Step] | Work:
        if extension := self._extension(lobby):
            return [extension]
        if lobby.now_ms >= self.ends_ms + LAST_RESULTS_MS:
            leaders = [name for name in self.ranked(0, 1) if self.standings.sheet(name).scores]
            return [Finished(leaders[0] if leaders else None, self.ends_ms)]
        seekers = self._seekers(lobby) if lobby.now_ms < self.pairings_close_ms else []
        if not seekers:
            return [Waiting({})]
        matching = partial(
            match_players,
            [seeker for seeker in seekers if not self._awaits_rating(seeker.name, lobby.now_ms)],
            active=len(seekers) + 2 * len(self.tournament.in_play),
            rng=lobby.rng,
            first_wave=not self.tournament.games,
            active_by_team=self._active_by_team(seekers),
        )
        return Work(matching, self._boards)

    def _extension(self, lobby: Lobby) -> Extended | None:
        for since_ms, until_ms in lobby.outages:
            since_ms = max(since_ms, self.tournament.started_ms or 0, self._extended.until_ms)
            if since_ms < min(until_ms, self.ends_ms) and self.tournament.end_called_ms is None:
                return Extended(until_ms - since_ms, until_ms)
        return None

    def _seekers(self, lobby: Lobby) -> list[Seeker]:
        seekers = []
        for name, entrant in self._idle.items():
            since_ms = self._waiting_since(entrant, lobby)
            if since_ms is not None and not lobby.is_busy(name):
                seekers.append(self._seeker(entrant, max(0, lobby.now_ms - since_ms)))
        return seekers

    def _waiting_since(self, entrant: Entrant, lobby: Lobby) -> int | None:
        """Since when an idle player has been ready. Asking is good for one game."""
        free_ms, since_ms = self.tournament.started_ms or 0, lobby.asked_ms(entrant.name)
        if entrant.games and (result := entrant.games[-1].result):
            free_ms = result.at_ms
            spent_ms = max(entrant.games[-1].created.at_ms, free_ms - _READY_SLACK_MS)
            if since_ms is not None and since_ms <= spent_ms:
                since_ms = None
        if since_ms is None:
            since_ms = lobby.streaming_ms(entrant.name)
        return None if since_ms is None else max(since_ms, free_ms)

    def _awaits_rating(self, name: str, now_ms: int) -> bool:
        """A game keeps the ratings it began with, and performances are worked out from them."""
        games = self.tournament.entrants[name].games
        return any(
            last.is_rated
            and last.rating_diff(last.color_of(name)) is None
            and last.result is not None
            and now_ms < last.result.at_ms + _RATING_WAIT_MS
            for last in games[-1:]
        )

    def _seeker(self, entrant: Entrant, waited_ms: int) -> Seeker:
        name, rating = entrant.name, entrant.player.rating
        earned_gap = self._turns.earned_gap(name)
        if self.options.pair_by is PairBy.RANK and self.tournament.games:
            rating, earned_gap = rank_as_rating(self.rank(name), len(self.tournament.entrants)), 0
        return Seeker(
            name,
            rating,
            waited_ms,
            colors="".join(game.color_of(name)[0] for game in entrant.games),
            opponents=tuple(g.opponent_of(name).name for g in entrant.games[-RECENT_OPPONENTS:]),
            team=entrant.player.team,
            games_in_a_row=self._turns.games_in_a_row(name),
            earned_gap=earned_gap,
        )

    def _active_by_team(self, seekers: list[Seeker]) -> Counter[str] | None:
        if not any(seeker.team for seeker in seekers):
            return None
        games = [record.created for record in self.tournament.in_play.values()]
        teams = [s.team for s in seekers] + [p.team for g in games for p in (g.white, g.black)]
        return Counter(team for team in teams if team)

    def _boards(self, matching: Matching, lobby: Lobby) -> list[Step]:
        boards = [
            self._board(white, black, lobby)
            for white, black in matching.pairs
            if white in self._idle and black in self._idle and lobby.now_ms < self.ends_ms
        ]
        return [*boards, Waiting(dict(matching.waiting))]

    def _board(self, white: str, black: str, lobby: Lobby) -> Board:
        settings = self.tournament.settings
        control, start = settings.time_control, settings.setup.draw(lobby.rng)
        if self.options.handicap:
            control = handicapped(control, *(self._idle[n].player.rating for n in (white, black)))
        return Board(white, black, control, settings.rated, self.options.berserkable, start=start)

    # Commands.

    def pause(self, withdrew: Withdrew) -> Withdrew:
        """Leaders who pause again and again, to dodge an opponent, must sit out a while."""
        name, at_ms = withdrew.name, withdrew.at_ms
        earlier = 0 if withdrew.by_organiser else self._recent_pauses(name, at_ms)
        if not earlier or self.rank(name) > _LEADERS_WHO_WAIT:
            return withdrew
        seconds = self.tournament.settings.time_control.estimated_ms // 15_000 * earlier
        return Withdrew(name, at_ms, at_ms + 1000 * min(max(seconds, 10), 120))

    def edit(self, wanted: TournamentSettings, now_ms: int, by: str, reason: str) -> list[Fact]:
        cut_ms = self.options.duration_ms - wanted.options.duration_ms
        if (
            self.tournament.started_ms is not None
            and cut_ms > 0
            and self.ends_ms - cut_ms <= now_ms
        ):
            raise bad(
                "minutes",
                "the arena has already run for longer than that",
                code="badField.alreadyLonger",
            )
        if self.battle:
            self.battle.require_teams_kept(wanted)
        return []

    def _recent_pauses(self, name: str, now_ms: int) -> int:
        count, last_ms = self._pauses.get(name, (0, 0))
        return count if now_ms - last_ms < _PAUSES_LAPSE_MS else 0

    # The fold.

    def screen(self, event: TournamentEvent) -> TournamentEvent | None:
        return self.battle.screen(event) if self.battle else event

    def apply(self, event: TournamentEvent) -> None:
        if self.battle and isinstance(event, Edited):
            self.battle.follow_edit()
        match event:
            case Extended():
                self._extended = Extended(self._extended.added_ms + event.added_ms, event.until_ms)
                self._count_results()
            case Edited() if self.tournament.started_ms is None:
                self.standings = Standings(streakable=self.options.streakable)
                for name in self.tournament.entrants:
                    self.on_entrant(name)
            case Edited():
                self._count_results()
            case Ruled() if event.game in self.scores:
                self._recount()
            case Disqualified() | Reinstated():
                self._recount()
            case Withdrew() if (
                self.tournament.started_ms is not None and event.name in self.tournament.entrants
            ):
                earlier = self._recent_pauses(event.name, event.at_ms)
                self._pauses[event.name] = (earlier + 1, event.at_ms)

    def on_entrant(self, name: str) -> None:
        entrant = self.tournament.entrants.get(name)
        if entrant is None or entrant.paused or entrant.playing:
            self._idle.pop(name, None)
        else:
            self._idle[name] = entrant
        if entrant is None:
            if name in self.standings:
                self.standings.remove(name)
        elif name not in self.standings:
            self.standings.enter(name, entrant.player.rating)
        elif not entrant.games:
            self.standings.rerate(name, entrant.player.rating)
        self._rank_in_team(name)

    def _rank_in_team(self, name: str) -> None:
        if self.battle:
            self.battle.update(self.standings, name)

    def on_result(self, record: GameRecord, result: GameResult) -> None:
        game = record.created
        if result.status is Status.NO_START and result.winner is not None:
            absent = self.tournament.entrants.get(game.player(result.winner.other).name)
            if absent and not (self.tournament.finished or absent.paused):
                absent.paused = absent.no_show = True
        self._turns.record(game, result.at_ms)
        self.on_entrant(game.white.name)
        self.on_entrant(game.black.name)
        if result.status is not Status.ABORTED:
            self._count(record, result)

    def _count(self, record: GameRecord, result: GameResult) -> None:
        if self.tournament.finished:
            return
        if result.at_ms < self.ends_ms:
            self.scores[result.game] = self.standings.record(
                record.created, record.official or result
            )
            record.counted = True
            self._rank_in_team(record.created.white.name)
            self._rank_in_team(record.created.black.name)
        else:
            self._past_zero.append((record, result))

    def _recount(self) -> None:
        """One result can start or end a streak, so every counted game is scored again."""
        old, self.standings = self.standings, Standings(streakable=self.options.streakable)
        for name in self.tournament.entrants:
            self.standings.enter(name, old.rating(name))
        for game in self.scores:
            record = self.tournament.games[game]
            if result := record.official:
                self.scores[game] = self.standings.record(record.created, result)
        for name in self.tournament.entrants:
            self.on_entrant(name)

    def _count_results(self) -> None:
        """Zero has moved, so results that missed it may now be in time."""
        past_zero, self._past_zero = self._past_zero, []
        for record, result in past_zero:
            self._count(record, result)
