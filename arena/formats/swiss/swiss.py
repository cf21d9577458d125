"""The Swiss system, paired by FIDE's Dutch rules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from arena.errors import Refused, bad
from arena.formats.swiss.events import ByeAsked, HandPaired, RoundsChanged
from arena.formats.swiss.options import SwissOptions
from arena.tournament.events import Edited, Fact, TournamentEvent
from arena.tournament.rounds.events import Bye, RoundPaired, Stall, Stalled, Swapped, Unpaired
from arena.tournament.rounds.pairer import ENGINE_LIMIT_MS, Pairer
from arena.tournament.rounds.table import Table
from arena.tournament.settings import TournamentSettings
from arena.tournament.steps import Failure, Lobby, Step, Work
from arena.tournament.tournament import Tournament
from pairing.acceleration import baku_bonuses, upper_group
from pairing.fide import Draw, pair_next_round
from pairing.trf import Crosstable

#: By FIDE's rules, no pairing number changes once this round has been paired.
_NUMBERS_FIXED_BY = 4


class Swiss(Pairer):
    #: The engine pairs this many in seconds, and 1,000 in minutes.
    most_players = 300

    def __init__(self, tournament: Tournament, table: Table) -> None:
        super().__init__(tournament, table)
        table.planned_rounds = self.options.count
        self._byes: dict[str, set[int]] = {}
        self._by_hand: HandPaired | None = None

    @property
    def options(self) -> SwissOptions:
        options: SwissOptions = self.tournament.settings.options
        return options

    @property
    def players_advised(self) -> int:
        """With fewer, those who have not yet met may be impossible to pair."""
        return 2 * self.table.planned_rounds - 1

    def byes_asked(self, name: str) -> list[int]:
        """The rounds for which the player has had, or will have, a half-point bye."""
        return sorted(self._byes.get(name, ()))

    def excuse(self, name: str) -> Bye | None:
        asked = len(self.table.rounds) + 1 in self._byes.get(name, ())
        return self.table.excuse(name) or (Bye.REQUESTED if asked else None)

    def with_own_rules(self, table: Crosstable, names: Sequence[str]) -> Crosstable:
        numbers = {name.lower(): number for number, name in enumerate(names, 1)}
        groups = ([numbers[n] for n in group if n in numbers] for group in self.options.forbidden)
        table = replace(table, apart=tuple(tuple(group) for group in groups if len(group) > 1))
        if not (self.options.accelerated and names):
            return table
        # The upper group ends with the same player throughout, whoever enters late.
        rounds = self.table.rounds
        first = [name for name, _ in rounds[0].paired.seeds] if rounds else names
        upper = numbers[first[upper_group(len(first)) - 1].lower()]
        return replace(table, bonuses=baku_bonuses(upper, self.table.planned_rounds))

    # Decisions.

    def pair_round(self, lobby: Lobby) -> Sequence[Step] | Work:
        names, played, length = self.table.seeds(), len(self.table.rounds), self.tournament.length
        byes = {name: bye for name in names if (bye := self.excuse(name))}
        if self._by_hand:
            return [self._hand_round(self._by_hand, names, byes, lobby)]
        if len(names) - len(byes) < 2:
            return self.too_few(lobby)
        table = self.table.crosstable(names, played, self.table.planned_rounds)
        table = self.with_own_rules(table, names)
        if not played:
            table = replace(table, top_seed_white=lobby.rng.random() < 0.5)

        def record(draw: Draw | Failure | None, lobby: Lobby) -> list[Step]:
            is_wanted = self.tournament.end_called_ms is None and played < self.table.planned_rounds
            has_left = any(self.excuse(name) for name in names if name not in byes)
            if self.table.rescored_at > length or self._by_hand or has_left or not is_wanted:
                return []
            if isinstance(draw, Failure):
                return [Stalled(Stall.ENGINE_FAILED, draw.cause, length, lobby.now_ms)]
            if draw is None:
                return [Stalled(Stall.DEAD_END, "", length, lobby.now_ms)]
            pairs = [(names[white - 1], names[black - 1]) for white, black in draw.boards]
            odd = {names[draw.bye - 1]: Bye.PAIRING} if draw.bye else {}
            paired = self.round_of(pairs, byes | odd, names, lobby)
            return [replace(paired, top_seed_white=table.top_seed_white)]

        absent = [number for number, name in enumerate(names, 1) if name in byes]
        return Work(partial(pair_next_round, table, absent), record, ENGINE_LIMIT_MS)

    def _hand_round(
        self, wanted: HandPaired, names: list[str], byes: dict[str, Bye], lobby: Lobby
    ) -> RoundPaired:
        seated = {name for pair in wanted.pairs for name in pair}
        left_out = {name: byes.get(name, Bye.ABSENT) for name in names if name not in seated}
        left_out |= dict.fromkeys(wanted.byes, Bye.PAIRING)
        return replace(self.round_of(wanted.pairs, left_out, names, lobby), by_hand=True)

    # Commands.

    def require_open_entries(self, *, by_organiser: bool) -> None:
        if len(self.table.rounds) >= self.table.planned_rounds:
            raise Refused("The last round is paired", code="entriesClosed.lastRound")
        if 2 * len(self.table.rounds) > self.table.planned_rounds and not by_organiser:
            raise Refused(
                "Over half the rounds are paired: only the organiser can still enter you",
                code="entriesClosed.halfPaired",
            )

    def edit(self, wanted: TournamentSettings, now_ms: int, by: str, reason: str) -> list[Fact]:
        """Fewer rounds take away the half-point byes of the new last round, and of later ones."""
        last, was, paired = wanted.options.count, self.table.planned_rounds, len(self.table.rounds)
        if last == was:
            return []
        if last < paired:
            raise bad(
                "nbRounds",
                "{paired} are already paired",
                code="badField.roundsPaired",
                paired=paired,
            )
        facts: list[Fact] = [
            ByeAsked(name, number, False, by, now_ms)
            for name in (self._byes if last < was else ())
            for number in self.byes_asked(name)
            if number >= last and number > paired
        ]
        if self.tournament.started_ms is not None:
            facts.append(RoundsChanged(last, was, by, reason, now_ms))
        return facts

    def ask_bye(
        self, name: str, number: int, now_ms: int, *, wanted: bool, by: str, by_organiser: bool
    ) -> list[Fact]:
        """The organiser may grant more than the limit, and one in the last round."""
        self.tournament.require_open()
        asked = self.byes_asked(self.tournament.entrant(name).name)
        if not len(self.table.rounds) < number <= self.table.planned_rounds:
            raise bad(
                "round",
                "round {round} is not still to be paired",
                code="badField.roundPassed",
                round=number,
            )
        if wanted == (number in asked):
            return []
        if wanted and not by_organiser:
            if number == self.table.planned_rounds:
                raise Refused(
                    "There is no half-point bye in the last round", code="noBye.lastRound"
                )
            if len(asked) >= (most := self.options.most_byes):
                raise Refused(
                    "The limit of half-point byes here is {most}", code="noBye.limit", most=most
                )
        return [ByeAsked(name, number, wanted, by, now_ms)]

    def pair_by_hand(
        self,
        pairs: Sequence[tuple[str, str]],
        byes: Sequence[str],
        now_ms: int,
        *,
        by: str,
        reason: str,
    ) -> list[Fact]:
        """For the next round. Players may meet again; whoever is not named has no game."""
        self.tournament.require_open()
        if len(self.table.rounds) >= self.table.planned_rounds:
            raise Refused("The last round is already paired", code="noRoundLeft")
        if not pairs:
            raise bad("pairs", "name at least one pair", code="badField.noPair")
        seen: set[str] = set()
        for name in (*(name for pair in pairs for name in pair), *byes):
            if self.tournament.entrant(name).paused:
                raise bad("pairs", "{name} has withdrawn", code="badField.withdrawn", name=name)
            if name in seen:
                raise bad("pairs", "{name} is named twice", code="badField.namedTwice", name=name)
            seen.add(name)
        return [
            HandPaired(len(self.table.rounds) + 1, tuple(pairs), tuple(byes), by, reason, now_ms)
        ]

    # The fold.

    def stirred_ms(self, event: TournamentEvent) -> int | None:
        return event.at_ms if isinstance(event, ByeAsked | HandPaired) else None

    def apply(self, event: TournamentEvent) -> None:
        match event:
            case Edited():
                self.table.planned_rounds = self.options.count
            case RoundsChanged():
                self.tournament.rulings.append(event)
            case ByeAsked() if event.number > len(self.table.rounds):
                asked = self._byes.setdefault(event.name, set())
                (asked.add if event.wanted else asked.discard)(event.number)
            case HandPaired() if event.number == len(self.table.rounds) + 1:
                named = {name for pair in event.pairs for name in pair} | set(event.byes)
                if named <= self.table.fixtures.everyone.keys():
                    self._by_hand = event
                    self.tournament.rulings.append(event)
            case RoundPaired():
                self._by_hand = None
                for name, asked in self._byes.items():
                    if event.byes.get(name) is Bye.REQUESTED:
                        asked.add(len(self.table.rounds))
                    else:
                        asked.discard(len(self.table.rounds))
                self._fix_numbers()
            case Unpaired():
                self._by_hand = None
                self._fix_numbers()
            case Swapped():
                for name in (event.one, event.other):
                    self._byes.get(name, set()).discard(event.number)

    def _fix_numbers(self) -> None:
        rounds = self.table.rounds
        fixed_by = 1 if self.table.imported else _NUMBERS_FIXED_BY
        seeds = rounds[-1].paired.seeds if len(rounds) >= fixed_by else ()
        self.table.drawn = tuple(name for name, _ in seeds)

    def on_entrant(self, name: str) -> None:
        if name not in self.table.fixtures.everyone:
            # Before the start, leaving takes the player's plans with it.
            self._byes.pop(name, None)
            self._by_hand = None
