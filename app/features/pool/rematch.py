"""A rematch is a challenge on the same terms, with the colours swapped."""

from app.features.accounts.service import Accounts
from app.features.challenges.service import Challenges
from app.features.entries.cards import player_of
from app.features.games.policy import require_player
from app.features.pool.sparring import Sparring
from app.features.tournaments.service import Finder
from app.platform.identity.caller import Caller
from app.platform.redis.resends import Attempt
from arena.challenge import Challenge, Challenged, Rematched
from arena.errors import Refused
from clocks.color import BLACK, WHITE
from clocks.time_control import TimeControl


class Rematches:
    def __init__(
        self, challenges: Challenges, finder: Finder, accounts: Accounts, sparring: Sparring
    ) -> None:
        self._challenges, self._finder, self._accounts = challenges, finder, accounts
        self._sparring = sparring

    async def offer(self, caller: Caller, game: str, attempt: Attempt) -> Challenge:
        """Or accept the one on offer. A house bot always accepts."""
        challenges, name = self._challenges, caller.user.name
        challenges.require_challenger(caller)
        last = (await self._finder.host_of_game(caller, game)).state
        record = last.games[game]
        require_player(caller, created := record.created)
        if not isinstance(last, Challenge):
            raise Refused("A tournament's game has no rematch", code="noRematch.tournament")
        if (last := await challenges.get(caller, game)).in_play:
            raise Refused("This game is not over", code="noRematch.inPlay")
        color = record.color_of(name).other
        opponent = await challenges.opponent(caller, created.player(color).name)
        offers = [c for c in challenges.open_for(name) if c.rematched and c.rematched.game == game]
        if theirs := [each for each in offers if each.creator != name]:
            await challenges.accept(caller, theirs[0].game_id)
        if offers:
            return (theirs or offers)[0]
        terms = Challenged(
            await player_of(self._accounts, caller.user, created.perf_type),
            await player_of(self._accounts, opponent, created.perf_type),
            color,
            by_lot=False,
        )
        # Each keeps their own clock, and each Chess960 position is played from both sides.
        control = TimeControl.at_odds(*map(created.time_control.of, (BLACK, WHITE)))
        rated, setup = last.proposed.rated, last.proposed.setup
        is_repeated = setup.chess960 and not (last.rematched and last.rematched.start)
        again = Rematched(game, created.start if is_repeated else None)
        if opponent.is_house:
            challenges.require_free(name)
            self._sparring.require_room()
            return await challenges.arrange(terms, control, rated, setup, [again], attempt)
        return await challenges.propose(caller, control, rated, setup, [terms, again], attempt)
