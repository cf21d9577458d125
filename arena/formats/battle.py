"""The team battle: an arena in which everyone plays for a team, and team-mates never meet."""

from dataclasses import replace

from arena.errors import Refused
from arena.formats.arena import Arena
from arena.game.events import GameResult, Player
from arena.teams import TeamRow, TeamStandings
from arena.tournament.events import Created, Edited, Fact, Joined, TournamentEvent
from arena.tournament.records import GameRecord
from arena.tournament.settings import Battle, TournamentSettings


class TeamBattle(Arena):
    def __init__(self, created: Created) -> None:
        super().__init__(created)
        self._teams = TeamStandings(self.battle.leaders)

    @property
    def battle(self) -> Battle:
        assert self.settings.battle
        return self.settings.battle

    def ranked_teams(self) -> list[TeamRow]:
        return self._teams.ranked(self.battle.teams)

    def neediest_teams(self, newcomers: int) -> list[str]:
        """Where each of these many players goes, so that the teams are as even as can be."""
        sizes = {team: self._teams.size(team) for team in self.battle.teams}
        chosen = []
        for _ in range(newcomers):
            chosen.append(team := min(sizes, key=sizes.__getitem__))
            sizes[team] += 1
        return chosen

    def require_team(self, name: str, team: str | None) -> None:
        """Refuse unless `name` may play for `team` now."""
        entrant = self.entrants.get(name)
        if entrant and self.started_ms is not None and team != entrant.player.team:
            raise Refused(
                f"The battle has started, so {name} stays in the team {entrant.player.team}",
                code="teamLocked",
            )
        if team is None:
            raise Refused("This is a team battle: say which team to play for", code="teamMissing")
        if team not in self.battle.teams:
            raise Refused(f"The team {team[:60]!r} is not in this battle", code="teamNotListed")

    # Commands.

    def edit(
        self, settings: TournamentSettings, now_ms: int, *, by: str = "", reason: str = ""
    ) -> list[Fact]:
        facts = super().edit(settings, now_ms)
        if self.started_ms is not None and (kept := self._dropped_with_players(settings)):
            raise Refused(
                f"The battle has started, and the team {min(kept)} has players in it",
                code="alreadyStarted",
            )
        return facts

    def _dropped_with_players(self, settings: TournamentSettings) -> dict[str, str]:
        wanted = settings.battle.teams if settings.battle else {}
        teams = self.battle.teams.items()
        return {id: name for id, name in teams if id not in wanted and self._teams.size(id)}

    # The fold. A fact may have raced with the start or with an edit, so it is judged again here.

    def apply(self, event: TournamentEvent) -> None:
        if isinstance(event, Edited):
            battle = event.settings.battle or self.battle
            if self.started_ms is not None:
                teams = battle.teams | self._dropped_with_players(event.settings)
                battle = replace(battle, teams=teams)
            event = replace(event, settings=replace(event.settings, battle=battle))
        super().apply(event)
        if isinstance(event, Edited):
            self._teams.count_leaders(self.battle.leaders)
            for name in [n for n, e in self.entrants.items() if not self._is_listed(e.player)]:
                del self.entrants[name]
                self.on_entrant(name)

    def _is_listed(self, player: Player) -> bool:
        return player.team in self.battle.teams

    def _join(self, event: Joined) -> None:
        if self._is_listed(event.player):
            super()._join(event)

    def on_entrant(self, name: str) -> None:
        super().on_entrant(name)
        self._reorder(name)

    def _count(self, record: GameRecord, result: GameResult) -> None:
        super()._count(record, result)
        self._reorder(record.created.white.name)
        self._reorder(record.created.black.name)

    def _reorder(self, name: str) -> None:
        entrant = self.entrants.get(name)
        self._teams.update(self.standings, name, entrant.player.team if entrant else None)
