"""What only a Swiss has: half-point byes, and rounds paired by hand."""

from collections.abc import Sequence

from app.engine.tournament.hosted import LiveTournaments
from app.features.formats.rounds.service import RoundsDesk, in_rounds
from app.features.tournaments import policy
from app.features.tournaments.service import Finder, spelling
from app.platform.errors import Forbidden
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import ENTER_SCOPES
from app.platform.redis.resends import Attempt
from arena.errors import Refused, bad
from arena.formats.swiss.events import HandPaired
from arena.formats.swiss.swiss import Swiss
from arena.tournament.events import Fact
from arena.tournament.rounds.rounds import Rounds
from arena.tournament.tournament import Tournament


def swiss_of(tournament: Tournament) -> Swiss:
    rounds = tournament.format
    if not (isinstance(rounds, Rounds) and isinstance(rounds.pairer, Swiss)):
        raise Refused("Only a Swiss has this", code="wrongSystem.swiss")
    return rounds.pairer


def hand_pairing(
    tournament: Tournament,
    pairs: Sequence[str],
    byes: Sequence[str],
    now_ms: int,
    by: str,
    reason: str = "",
) -> list[Fact]:
    """Each pair is two usernames, White first."""
    swiss, boards = swiss_of(tournament), []
    for names in map(str.split, pairs):
        if len(names) != 2:
            raise bad(
                "pairs",
                "each pair is two usernames with a space between, White first",
                code="badField.notAPair",
            )
        boards.append((spelling(tournament, names[0]), spelling(tournament, names[1])))
    resting = [spelling(tournament, name) for name in byes]
    return swiss.pair_by_hand(boards, resting, now_ms, by=by, reason=reason)


class SwissDesk:
    def __init__(self, finder: Finder, tournaments: LiveTournaments, rounds: RoundsDesk) -> None:
        self._finder, self._tournaments, self._rounds = finder, tournaments, rounds

    async def pair_by_hand(
        self,
        caller: Caller,
        id: str,
        pairs: Sequence[str],
        byes: Sequence[str],
        attempt: Attempt,
        *,
        number: int | None,
        reason: str,
    ) -> int:
        """Gives the number of the round. Between rounds, that round then starts."""
        live, by = await self._finder.organised(caller, id), caller.user.name

        def command(tournament: Tournament, now_ms: int) -> list[Fact]:
            facts = hand_pairing(tournament, pairs, byes, now_ms, by, reason)
            rounds = in_rounds(tournament)
            paired = len(rounds.table.rounds)
            if number not in (None, paired + 1):
                raise bad(
                    "round", "the next round is {next}", code="badField.nextRound", next=paired + 1
                )
            if rounds.is_between_rounds:
                return [*facts, *rounds.call_round(now_ms, now_ms, by=by)]
            if paired and number is None:
                raise Refused(
                    "Round {paired} is in play. To set round {next} now, say so in round",
                    code="openGames.roundInPlay",
                    paired=paired,
                    next=paired + 1,
                )
            return facts

        await self._rounds.submit(live, command, attempt)
        return next(r.number for r in reversed(live.state.rulings) if isinstance(r, HandPaired))

    async def ask_bye(
        self,
        caller: Caller,
        id: str,
        name: str,
        number: int,
        attempt: Attempt | None,
        *,
        wanted: bool,
    ) -> None:
        live = await self._finder.visible(caller, id)
        caller.require(*ENTER_SCOPES)
        name, by = spelling(live.state, name), caller.user.name
        by_organiser = policy.may_organise(caller, live.state)
        if name != by:
            caller.require("tournament:write")
            if not by_organiser:
                raise Forbidden(
                    "Only the organiser may do this for another", code="notOrganiser.forAnother"
                )
        await self._tournaments.submit(
            live,
            lambda t, now_ms: swiss_of(t).ask_bye(
                name, number, now_ms, wanted=wanted, by=by, by_organiser=by_organiser
            ),
            attempt,
        )
