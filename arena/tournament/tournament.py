"""The part of a tournament's fold that no format changes.

Its commands are in `entry_desk` and `control`.
"""

import weakref
from collections.abc import Sequence
from dataclasses import replace

from arena.errors import Refused
from arena.game.events import GameCreated, GameResult, Player
from arena.host import Host
from arena.pairing_rating import Source
from arena.tournament.card import Card
from arena.tournament.cheats import Cheats
from arena.tournament.events import (
    Amended,
    Counted,
    Created,
    Decision,
    Disqualified,
    Edited,
    EndCalled,
    Fact,
    FeeTicked,
    Finished,
    Invited,
    Joined,
    NewRating,
    RatingOverridden,
    Reinstated,
    Removed,
    Rerated,
    Reseeded,
    Ruled,
    StartCalled,
    Started,
    TimeGranted,
    TournamentEvent,
    Withdrew,
)
from arena.tournament.format import Kind
from arena.tournament.rated import RatedResults, rerated
from arena.tournament.records import Entrant, GameRecord
from arena.tournament.settings import TournamentSettings
from arena.tournament.steps import Board, Lobby, Step, Work
from arena.tournament.verdict import Verdict
from clocks.color import WHITE

_PUNCTUAL_MS = 1_000


class Tournament(Host):
    """Entries, rulings and the course from start to finish. The rest is its `format`'s."""

    def __init__(self, created: Created, kind: Kind) -> None:
        super().__init__(created.id, created.creator, created.at_ms)
        self.settings = created.settings
        self.entrants: dict[str, Entrant] = {}
        #: Who has yet to answer an invitation, each with their owner's id if they are a bot.
        self.invited: dict[str, str | None] = {}
        self.declined: set[str] = set()
        self.removed: dict[str, Removed] = {}
        #: The entries that the removed had.
        self.former: dict[str, Entrant] = {}
        self.cheats = Cheats()
        #: The games in play that the arbiter has decided, and whether that word is trusted.
        self.ruled_in_play: dict[str, tuple[Verdict, bool]] = {}
        self.start_called = False
        self.end_called_ms: int | None = None
        self.has_taken_fees = False
        self.counts = True
        self.is_cancelled = False
        self.started_ms: int | None = None
        #: What the arbiter has done, oldest first.
        self.rulings: list[Fact] = []
        self.rated = RatedResults(self.cheats)
        #: When it first finished. A ruling after that reopens it, and it finishes again.
        self.first_finished_ms: int | None = None
        self._overruled_at = 0
        self._entries = 0
        self.format = kind.open(weakref.proxy(self))
        self.unordered = (*Host.unordered, *self.format.unordered)
        self._parts = (*self.format.parts, self.format)

    # Questions.

    @property
    def starts_ms(self) -> int:
        """When it started, or else is due to."""
        return self.settings.starts_ms if self.started_ms is None else self.started_ms

    @property
    def was_reopened(self) -> bool:
        return self.first_finished_ms is not None and not self.finished

    @property
    def is_seeding(self) -> bool:
        return self.format.is_seeding and not self.finished

    @property
    def has_play(self) -> bool:
        """Whether any game has begun, or any result been entered."""
        return bool(self.games) or any(isinstance(ruling, Ruled) for ruling in self.rulings)

    def ranked(self, start: int = 0, stop: int | None = None) -> list[str]:
        """A slice of the standings, best first."""
        return self.format.ranked(start, len(self.entrants) if stop is None else stop)

    def rank(self, name: str) -> int:
        return self.format.rank(name)

    def score(self, name: str) -> float:
        return self.format.score(name)

    def has_paid(self, name: str) -> bool:
        return self.entrants[name].card.paid or not self.settings.prizes.fee_cents

    def entrant(self, name: str) -> Entrant:
        if name not in self.entrants:
            raise Refused("{name} has not entered this tournament", code="notEntered", name=name)
        return self.entrants[name]

    def require_room(self, newcomers: int, *, by_organiser: bool) -> None:
        """Refuse these first entries if the tournament cannot take them now."""
        self.format.require_open_entries(by_organiser=by_organiser)
        if (most := self.format.most_players) and len(self.entrants) + newcomers > most:
            raise Refused("This format takes at most {most} players", code="full", most=most)

    def require_open(self) -> None:
        if self.finished:
            raise Refused("This tournament is over", code="tournamentOver")

    def editable(self, settings: TournamentSettings) -> TournamentSettings:
        """As much of `settings` as may still change."""
        if self.started_ms is None:
            return settings
        return self.settings.with_changes_allowed_in_play(settings)

    # Decisions.

    def decide(self, lobby: Lobby) -> Sequence[Step] | Work:
        if self.finished:
            return ()
        if self.started_ms is not None:
            steps = self.format.direct(lobby)
            if isinstance(steps, Work):
                return steps
            return [self._closing(step) if type(step) is Finished else step for step in steps]
        if self.end_called_ms is not None:
            return [Finished(None, lobby.now_ms)]
        late_ms = lobby.now_ms - self.settings.starts_ms
        if 0 <= late_ms < _PUNCTUAL_MS:
            return [Started(self.settings.starts_ms)]
        return [Started(lobby.now_ms)] if self.start_called or late_ms >= 0 else ()

    def _closing(self, finished: Finished) -> Finished:
        return Finished(finished.winner if self.counts else None, finished.at_ms, self.length)

    def game_for(self, board: Board, id: str, now_ms: int) -> GameCreated | None:
        if board.white not in self.entrants or board.black not in self.entrants:
            return None
        return GameCreated(
            id=id,
            white=self.entrants[board.white].player,
            black=self.entrants[board.black].player,
            time_control=board.time_control,
            first_move_ms=self.settings.first_move_ms,
            at_ms=now_ms,
            rated=board.rated and not board.time_control.is_armageddon,
            berserkable=board.berserkable and board.time_control.allows_berserk,
            start=board.start,
        )

    # The fold.

    def apply(self, event: TournamentEvent) -> None:
        if (screened := self.format.screen(event)) is None:
            self.length += 1
            self.decisions += isinstance(event, Decision)
            return
        super().apply(screened)
        self._fold(screened)
        for part in self._parts:
            part.apply(screened)

    def on_entrant(self, name: str) -> None:
        for part in self._parts:
            part.on_entrant(name)

    def _fold(self, event: TournamentEvent) -> None:
        match event:
            case Started():
                self.started_ms = event.at_ms
            case Finished() if event.length is None or event.length >= self._overruled_at:
                self.finished = event
                if self.first_finished_ms is None:
                    self.first_finished_ms = event.at_ms
            case Ruled():
                self.reopen(event)
                if record := self.games.get(event.game):
                    self.cheats.rule(record, event.verdict)
                    self.rated.follow_game(record, self.length, event)
                if event.game in self.in_play:
                    self.ruled_in_play[event.game] = (event.verdict, event.trusted)
            case Disqualified() if event.name in self.entrants or event.name in self.former:
                if (removal := self.removed.get(event.name)) and type(removal) is Removed:
                    self.cheats.removals[event.name] = removal
                self.cheats.found[event.name] = event
                self._remove(event)
                self._follow_cheat(event)
            case Removed() if event.name in self.entrants:
                self._remove(event)
            case Reinstated() if self.cheats.found.pop(event.name, None):
                self._reinstate(event)
            case Rerated() if event.followed_to > self.rated.followed_to:
                self.rated.followed_to = event.followed_to
                for rating in event.ratings:
                    self._follow_ledger(rating)
            case TimeGranted():
                self.rulings.append(event)
            case Counted():
                self.reopen(event)
                self.counts = event.counts
            case Amended():
                self.settings = self.settings.with_changes_allowed_at_any_time(event.settings)
            case EndCalled() if event.cancels:
                self.is_cancelled, self.counts = True, False
                self.end_called_ms = self.end_called_ms or event.at_ms
            case _ if self.finished:
                pass
            case Joined() if event.player.name not in self.removed:
                self._join(event)
            case Withdrew() if event.name in self.entrants:
                self._withdraw(event)
            case Withdrew() if event.name in self.invited:
                del self.invited[event.name]
                if not event.by_organiser:
                    self.declined.add(event.name)
            case Invited():
                self.invited |= {n: o for n, o in event.owners.items() if n not in self.entrants}
            case Reseeded() if self.is_seeding:
                for player, card in event.entries:
                    self._reseed(player, card)
            case FeeTicked() if entrant := self.entrants.get(event.name):
                entrant.card = replace(entrant.card, paid=event.paid)
                entrant.is_fee_settled = self.has_taken_fees = True
            case RatingOverridden() if entrant := self.entrants.get(event.name):
                source = Source.OVERRIDE.value
                entrant.card = replace(entrant.card, rating=event.rating, rating_source=source)
                entrant.is_overridden = True
                self.rulings.append(event)
                self.on_entrant(event.name)
            case Edited():
                self.settings = self.editable(event.settings)
            case StartCalled():
                self.start_called = True
            case EndCalled() if self.end_called_ms is None:
                self.end_called_ms, self.counts = event.at_ms, event.counts

    def reopen(self, event: Fact) -> None:
        """For the fold of a ruling after which the winner may be another."""
        self.rulings.append(event)
        self.finished, self._overruled_at = None, self.length

    def _remove(self, event: Removed) -> None:
        self.reopen(event)
        self.removed[event.name] = event
        if entrant := self.entrants.pop(event.name, None):
            self.former[event.name] = entrant
            if record := entrant.playing:
                is_white = record.color_of(event.name) is WHITE
                verdict = Verdict.BLACK_WINS if is_white else Verdict.WHITE_WINS
                self.ruled_in_play[record.created.id] = (verdict, event.trusted)
        self.on_entrant(event.name)

    def _reinstate(self, event: Reinstated) -> None:
        self.reopen(event)
        self._follow_cheat(event)
        if removal := self.cheats.removals.pop(event.name, None):
            self.removed[event.name] = removal
            return
        del self.removed[event.name]
        entrants = [*self.entrants.values(), self.former.pop(event.name)]
        self.entrants.clear()
        self.entrants |= {each.name: each for each in sorted(entrants, key=lambda e: e.number)}
        self.on_entrant(event.name)

    def _follow_cheat(self, event: Disqualified | Reinstated) -> None:
        for record in self.former[event.name].games:
            self.cheats.follow(record)
            self.rated.follow_game(record, self.length, event)

    def _join(self, event: Joined) -> None:
        name = event.player.name
        if entrant := self.entrants.get(name):
            entrant.paused, entrant.no_show, entrant.joined_ms = False, False, event.at_ms
            entrant.is_sent_out = False
            if self.started_ms is None and event.player.team != entrant.player.team:
                entrant.player = replace(entrant.player, team=event.player.team)
                entrant.team_pass = event.team_pass
        else:
            self._entries += 1
            card = event.card or Card.off_the_roster(event.player)
            self.entrants[name] = Entrant(
                event.player, self._entries, event.at_ms, card=card, team_pass=event.team_pass
            )
            self.entrants[name].is_guest = name in self.invited
            self.invited.pop(name, None)
        self.on_entrant(name)

    def _reseed(self, player: Player, card: Card) -> None:
        if entrant := self.entrants.get(player.name):
            entrant.player, entrant.card = entrant.reseeded(player, card)
            self.on_entrant(player.name)

    def _withdraw(self, event: Withdrew) -> None:
        if self.started_ms is None or (event.strikes and self.is_seeding):
            del self.entrants[event.name]
        else:
            entrant = self.entrants[event.name]
            entrant.paused, entrant.may_resume_ms = True, event.may_resume_ms
            entrant.no_show, entrant.is_sent_out = False, event.by_organiser
        self.on_entrant(event.name)

    def _game_started(self, record: GameRecord) -> None:
        for player in (record.created.white, record.created.black):
            if entrant := self.entrants.get(player.name):
                entrant.games.append(record)
                self.on_entrant(player.name)

    def _game_ended(self, record: GameRecord, result: GameResult) -> None:
        self.ruled_in_play.pop(result.game, None)
        self.cheats.follow(record)
        if record.ruling:
            self.rated.follow_game(record, self.length)
        for part in self._parts:
            part.on_result(record, result)

    def _rerated(self, new: NewRating) -> None:
        if (entrant := self.entrants.get(new.name)) and not self.finished:
            entrant.player = replace(entrant.player, rating=new.rating, provisional=new.provisional)
            self.on_entrant(new.name)

    def _follow_ledger(self, new: NewRating) -> None:
        record = self.games.get(new.game)
        was = self.rated.take(new, record)
        entrant = self.entrants.get(new.name) or self.former.get(new.name)
        # Online, ratings may part players who are level, and the final order must stay.
        if entrant and not (record and self.first_finished_ms):
            entrant.player = rerated(entrant.player, new, was)
            self.on_entrant(new.name)
