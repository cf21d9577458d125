"""The team battle: an arena in which everyone plays for a team, and team-mates never meet."""

from dataclasses import replace

from arena.errors import Refused
from arena.formats.arena.standings import Standings
from arena.formats.arena.teams import TeamRow, TeamStandings
from arena.tournament.events import Edited, Joined, TournamentEvent
from arena.tournament.settings import Battle, TournamentSettings
from arena.tournament.tournament import Tournament


class TeamBattle:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self._teams = TeamStandings(self.lineup.leaders)

    @property
    def lineup(self) -> Battle:
        assert self.tournament.settings.battle
        return self.tournament.settings.battle

    @property
    def _has_started(self) -> bool:
        return self.tournament.started_ms is not None

    def ranked_teams(self) -> list[TeamRow]:
        return self._teams.ranked(self.lineup.teams)

    def neediest_teams(self, newcomers: int) -> list[str]:
        """Where each of these many players goes, so that the teams are as even as can be."""
        sizes = {team: self._teams.size(team) for team in self.lineup.teams}
        chosen = []
        for _ in range(newcomers):
            chosen.append(team := min(sizes, key=sizes.__getitem__))
            sizes[team] += 1
        return chosen

    def require_team(self, name: str, team: str | None) -> None:
        """Refuse unless `name` may play for `team` now."""
        entrant = self.tournament.entrants.get(name)
        if entrant and self._has_started and team != entrant.player.team:
            raise Refused(
                "The battle has started, so {name} stays in the team {team}",
                code="teamLocked",
                name=name,
                team=entrant.player.team,
            )
        if team is None:
            raise Refused("This is a team battle: say which team to play for", code="teamMissing")
        if team not in self.lineup.teams:
            raise Refused(
                "The team '{team}' is not in this battle", code="teamNotListed", team=team[:60]
            )

    def require_teams_kept(self, wanted: TournamentSettings) -> None:
        if self._has_started and (kept := self._dropped_with_players(wanted)):
            raise Refused(
                "The battle has started, and the team {team} has players in it",
                code="alreadyStarted.teamHasPlayers",
                team=min(kept),
            )

    def _dropped_with_players(self, wanted: TournamentSettings) -> dict[str, str]:
        teams = self.lineup.teams.items()
        return {id: name for id, name in teams if id not in wanted.teams and self._teams.size(id)}

    # The fold.

    def screen(self, event: TournamentEvent) -> TournamentEvent | None:
        """In format 1 an entry or an edit could race with the start, so each is judged again."""
        if isinstance(event, Joined) and event.player.team not in self.lineup.teams:
            return None
        if not isinstance(event, Edited):
            return event
        lineup = event.settings.battle or self.lineup
        if self._has_started:
            teams = lineup.teams | self._dropped_with_players(event.settings)
            lineup = replace(lineup, teams=teams)
        return replace(event, settings=replace(event.settings, battle=lineup))

    def follow_edit(self) -> None:
        """The players of a team that was dropped leave with it."""
        entrants, teams = self.tournament.entrants, self.lineup.teams
        self._teams.count_leaders(self.lineup.leaders)
        for name in [name for name, each in entrants.items() if each.player.team not in teams]:
            del entrants[name]
            self.tournament.on_entrant(name)

    def update(self, standings: Standings, name: str) -> None:
        entrant = self.tournament.entrants.get(name)
        self._teams.update(standings, name, entrant.player.team if entrant else None)
